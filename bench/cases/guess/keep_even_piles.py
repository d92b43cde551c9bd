"""Take from a pile; an even pile may not be emptied at once."""

from itertools import combinations_with_replacement as multisets

from grundy import Sum


def start(a):
    return Sum(*a)


def moves(n):
    return range(1 - n % 2, n)


def cases(size):
    for n in range(1, 4):
        yield from multisets(range(1, size + 1), n)
