"""Take one, three or four stones, and pay a coin for each. Whoever cannot pay has lost."""

from typing import NamedTuple

TAKES = {1, 3, 4}


class Table(NamedTuple):
    stones: int
    purse: int
    other_purse: int


def start(stones, first, second):
    return Table(stones, first, second)


def moves(table):
    affordable = filter(lambda take: take <= min(table.stones, table.purse), TAKES)
    return [Table(table.stones - take, table.other_purse, table.purse - take) for take in affordable]
