"""Remove a card with all the smaller ones."""

from itertools import combinations_with_replacement as multisets


def moves(a):
    for i, x in enumerate(a):
        yield tuple(y for j, y in enumerate(a) if y >= x and j != i)


def cases(size):
    for n in range(1, size + 1):
        yield from multisets(range(1, size + 1), n)
