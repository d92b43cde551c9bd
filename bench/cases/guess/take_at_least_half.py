"""Take at least half of a pile."""

from itertools import combinations_with_replacement as multisets

from grundy import Sum


def start(a):
    return Sum(*a)


def moves(n):
    return range(n // 2 + 1 if n else 0)


def cases(size):
    for n in range(1, 4):
        yield from multisets(range(1, size + 1), n)
