"""Turn over a run of coins that ends in a head."""

from itertools import product

from grundy import Sum


def start(coins):
    return Sum(*[i + 1 for i, c in enumerate(coins) if c == "H"])


def moves(n):
    for i in range(1, n + 1):
        yield Sum(*range(i, n))


def cases(size):
    for n in range(1, size + 1):
        yield from map("".join, product("HT", repeat=n))
