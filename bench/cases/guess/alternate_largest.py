"""Take any number and score it."""

from itertools import combinations_with_replacement as multisets

from grundy import Gain


def moves(a):
    for i, x in enumerate(a):
        yield Gain(x, a[:i] + a[i + 1 :])


def cases(size):
    for n in range(1, 6):
        yield from multisets(range(1, size + 1), n)
