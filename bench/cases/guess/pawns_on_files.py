"""Advance either pawn of a row by up to 3 towards the other."""

from itertools import combinations_with_replacement as multisets
from itertools import permutations

from grundy import Sum


def start(rows):
    return Sum(*[abs(a - b) - 1 for a, b in rows])


def moves(gap):
    return [gap - k for k in (1, 2, 3) if k <= gap]


def cases(size):
    for n in (1, 2):
        yield from multisets(permutations(range(size + 1), 2), n)
