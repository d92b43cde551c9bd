"""Take from the fullest of the piles, at most down to the next."""

from itertools import combinations


def moves(a):
    below = a[-2] if len(a) > 1 else 0
    for y in range(below, a[-1]):
        yield (*a[:-1], y) if y > below or len(a) == 1 else a[:-1]


def cases(size):
    for n in range(1, 6):
        yield from combinations(range(1, size + 1), n)
