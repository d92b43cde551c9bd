"""Take any number from one pile, or from both piles numbers that differ by at most one."""

from itertools import chain


def moves(a, b):
    one = chain(((i, b) for i in range(a)), ((a, j) for j in range(b)))
    both = ((a - i, b - j) for i in range(1, a + 1) for j in (i - 1, i, i + 1) if 1 <= j <= b)
    return chain(one, both)
