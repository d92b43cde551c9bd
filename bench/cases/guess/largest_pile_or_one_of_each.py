"""Eat the largest pile, or one from every pile; eating the last loses."""

from itertools import combinations_with_replacement as multisets

from grundy import WIN


def start(a):
    return tuple(sorted(a))


def moves(a):
    if a:
        yield a[:-1]
        yield tuple(x - 1 for x in a if x > 1)


def result(a):
    return WIN


def cases(size):
    for n in range(1, size + 1):
        yield from multisets(range(1, size + 1), n)
