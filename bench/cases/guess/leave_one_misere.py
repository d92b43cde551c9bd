"""Misere Nim in which no pile may be emptied."""

from itertools import combinations_with_replacement as multisets

from grundy import WIN


def moves(a):
    for i, x in enumerate(a):
        for y in range(1, x):
            yield tuple(sorted((*a[:i], y, *a[i + 1 :])))


def result(a):
    return WIN


def cases(size):
    for n in range(1, 5):
        yield from multisets(range(1, size + 1), n)
