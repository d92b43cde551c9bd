"""Take the same number from every pile that is not empty."""

from itertools import combinations_with_replacement as multisets


def start(a):
    return tuple(sorted(set(a)))


def moves(a):
    for k in range(1, min(a, default=0) + 1):
        yield tuple(x - k for x in a if x > k)


def cases(size):
    for n in range(1, 6):
        yield from multisets(range(1, size + 1), n)
