"""Swap two neighbours that are out of order."""

from itertools import permutations


def moves(p):
    for i in range(len(p) - 1):
        if p[i] > p[i + 1]:
            yield (*p[:i], p[i + 1], p[i], *p[i + 2 :])


def cases(size):
    for n in range(1, size + 1):
        yield from permutations(range(1, n + 1))
