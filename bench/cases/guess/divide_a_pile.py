"""Replace a pile by a smaller divisor of it."""

from itertools import combinations_with_replacement as multisets

from grundy import Sum


def start(a):
    return Sum(*a)


def moves(n):
    return [d for d in range(1, n) if n % d == 0]


def cases(size):
    for n in range(1, 4):
        yield from multisets(range(1, size + 1), n)
