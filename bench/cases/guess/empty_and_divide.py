"""Empty one box and share the other between the two."""

from itertools import product


def moves(a, b):
    for n in (a, b):
        for k in range(1, n):
            yield k, n - k


def cases(size):
    return product(range(1, size + 1), repeat=2)
