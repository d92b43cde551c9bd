"""Take exactly k."""

from itertools import product


def moves(n, k):
    if n >= k:
        yield n - k, k


def cases(size):
    return product(range(1, size + 1), repeat=2)
