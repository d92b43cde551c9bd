"""Take the first or the last number, and greater than the one before."""

from itertools import product


def start(a):
    return a, -1


def moves(a, last):
    if a and a[0] > last:
        yield a[1:], a[0]
    if a and a[-1] > last:
        yield a[:-1], a[-1]


def cases(size):
    for n in range(1, size + 1):
        yield from product(range(size), repeat=n)
