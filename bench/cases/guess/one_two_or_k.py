"""Take 1, 2 or k."""

from itertools import product


def moves(n, k):
    return [(n - t, k) for t in (1, 2, k) if t <= n]


def cases(size):
    return product(range(size + 1), range(3, size + 3))
