"""The first player takes up to k1 from one box, the second up to k2 from the other."""

from itertools import product


def moves(n1, n2, k1, k2):
    for k in range(1, min(n1, k1) + 1):
        yield n2, n1 - k, k2, k1


def cases(size):
    return product(range(1, size + 1), repeat=4)
