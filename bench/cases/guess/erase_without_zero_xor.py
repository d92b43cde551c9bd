"""Erase a number; whoever faces an xor of 0 wins."""

from itertools import combinations_with_replacement as multisets

from grundy import WIN


def moves(a):
    total = 0
    for x in a:
        total ^= x
    if total:
        for i in range(len(a)):
            yield a[:i] + a[i + 1 :]


def result(a):
    return WIN


def cases(size):
    for n in range(1, size + 1):
        yield from multisets(range(8), n)
