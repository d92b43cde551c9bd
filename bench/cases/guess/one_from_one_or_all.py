"""Take one from any pile, or one from every pile."""

from itertools import combinations_with_replacement as multisets


def moves(a):
    for i, x in enumerate(a):
        if x:
            yield tuple(sorted((*a[:i], x - 1, *a[i + 1 :])))
    if min(a):
        yield tuple(x - 1 for x in a)


def cases(size):
    for n in range(1, 6):
        yield from multisets(range(1, size + 1), n)
