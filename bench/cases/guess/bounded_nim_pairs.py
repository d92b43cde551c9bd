"""Nim in which each pile has its own limit on a move."""

from itertools import combinations_with_replacement as multisets
from itertools import product

from grundy import Sum


def start(piles):
    return Sum(*piles)


def moves(n, most):
    return [(n - k, most) for k in range(1, min(n, most) + 1)]


def cases(size):
    for n in (1, 2):
        yield from multisets(product(range(1, size + 1), repeat=2), n)
