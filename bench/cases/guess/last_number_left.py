"""Remove numbers in turn until one is left, which the first player wants large and the second small."""

from itertools import combinations_with_replacement as multisets


def start(a):
    return a, 1


def moves(a, sign):
    if len(a) > 1:
        for i in range(len(a)):
            yield a[:i] + a[i + 1 :], -sign


def score(a, sign):
    return a[0] * sign


def cases(size):
    for n in range(1, 7):
        yield from multisets(range(1, size + 1), n)
