"""Take from one pile, so that the piles still do not decrease."""

from itertools import combinations_with_replacement as multisets


def moves(a):
    for i, x in enumerate(a):
        for y in range(a[i - 1] if i else 0, x):
            yield (*a[:i], y, *a[i + 1 :])


def cases(size):
    for n in range(1, 6):
        yield from multisets(range(size + 1), n)
