"""Lower the greatest number to one that is not in the set."""

from itertools import combinations


def moves(a):
    for y in range(a[-1]):
        if y not in a:
            yield tuple(sorted((*a[:-1], y)))


def cases(size):
    for n in range(2, 6):
        yield from combinations(range(size + 1), n)
