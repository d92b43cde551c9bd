"""Take from each pile of a circle in turn; facing an empty pile loses."""

from itertools import product


def moves(a):
    for y in range(a[0]):
        yield (*a[1:], y)


def cases(size):
    for n in range(1, 6):
        yield from product(range(1, size + 1), repeat=n)
