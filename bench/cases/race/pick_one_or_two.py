"""Take one or two coins from either end of a row. Two together are worth their sum less five."""

from grundy import Gain

N = 8
COINS = [0] + [(i * i * 11 + i) % 53 for i in range(1, N + 1)]


def moves(first, last):
    options = []
    if first <= last:
        options.append(Gain(COINS[first], (first + 1, last)))
        options.append(Gain(COINS[last], (first, last - 1)))
    if first < last:
        options.append(Gain(COINS[first] + COINS[first + 1] - 5, (first + 2, last)))
        options.append(Gain(COINS[last] + COINS[last - 1] - 5, (first, last - 2)))
    return options
