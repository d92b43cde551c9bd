"""Take any number from one of three piles, or the same from all."""

from itertools import product


def moves(a):
    for i, x in enumerate(a):
        for y in range(x):
            yield (*a[:i], y, *a[i + 1 :])
    for k in range(1, min(a) + 1):
        yield tuple(x - k for x in a)


def cases(size):
    return product(range(size + 1), repeat=3)
