"""Cut the row in two and keep one part; the first player wants the last number large."""

from itertools import product


def start(a):
    return a, 1


def moves(a, sign):
    if len(a) > 1:
        for i in range(1, len(a)):
            yield a[:i], -sign
            yield a[i:], -sign


def score(a, sign):
    return a[0] * sign


def cases(size):
    for n in range(1, 6):
        yield from product(range(1, size + 1), repeat=n)
