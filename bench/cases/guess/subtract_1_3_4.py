"""Nim in which a move takes 1, 3 or 4."""

from itertools import combinations_with_replacement as multisets

from grundy import Sum


def start(a):
    return Sum(*a)


def moves(n):
    return [n - k for k in (1, 3, 4) if k <= n]


def cases(size):
    for n in range(1, 4):
        yield from multisets(range(size + 1), n)
