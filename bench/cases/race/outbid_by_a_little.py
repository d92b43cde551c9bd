"""Take as many coins as the last player did, one fewer or up to two more. Whoever cannot has lost."""

from typing import NamedTuple


class Purse(NamedTuple):
    coins: int
    last: int


def start(coins, last):
    return Purse(coins, last)


def moves(purse):
    low, high = max(1, purse.last - 1), min(purse.coins, purse.last + 2)
    return (Purse(purse.coins - take, take) for take in range(low, high + 1))
