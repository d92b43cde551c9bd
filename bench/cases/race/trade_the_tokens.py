"""Spend up to four of one colour, or trade any number of gold for as many silver, or of silver for bronze."""

from typing import NamedTuple

MOST = 150


class Purse(NamedTuple):
    gold: int
    silver: int
    bronze: int


def moves(gold, silver, bronze):
    purse = Purse(gold, silver, bronze)
    for i, held in enumerate(purse):
        for k in range(1, min(held, 4) + 1):
            yield tuple(x - k * (j == i) for j, x in enumerate(purse))
    for k in range(1, min(purse.gold, MOST - purse.silver) + 1):
        yield gold - k, silver + k, bronze
    for k in range(1, min(purse.silver, MOST - purse.bronze) + 1):
        yield gold, silver - k, bronze + k
