"""Drive a shared car along a road, if it has the fuel, and collect what the next town pays."""

from grundy import Gain

TOWNS = 10
ROADS = [{(town * k + 7) % TOWNS: 1 + (town + k) % 9 for k in (2, 3, 5, 11)} for town in range(TOWNS)]
PAYS = [town * town % 37 for town in range(TOWNS)]


def moves(town, fuel):
    return [Gain(PAYS[to], (to, fuel - cost)) for to, cost in ROADS[town].items() if cost <= fuel]
