"""Move a king left, down or diagonally."""

from itertools import product


def moves(n, m):
    return [(n - i, m - j) for i, j in ((1, 0), (0, 1), (1, 1)) if n > i and m > j]


def cases(size):
    return product(range(1, size + 1), repeat=2)
