"""Remove any number; the first player scores even ones and the second odd ones."""

from itertools import combinations_with_replacement as multisets

from grundy import Gain


def start(a):
    return a, 0


def moves(a, who):
    for i, x in enumerate(a):
        yield Gain(x if x % 2 == who else 0, (a[:i] + a[i + 1 :], 1 - who))


def cases(size):
    for n in range(1, 6):
        yield from multisets(range(1, size + 1), n)
