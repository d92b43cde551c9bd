"""Take a power of k."""

from itertools import product


def moves(n, k):
    p = 1
    while p <= n:
        yield n - p, k
        p *= k


def cases(size):
    return product(range(4 * size), range(2, size + 2))
