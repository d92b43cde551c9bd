"""Take a number that is coprime with the pile."""

from itertools import combinations_with_replacement as multisets
from math import gcd

from grundy import Sum


def start(a):
    return Sum(*a)


def moves(n):
    return [n - k for k in range(1, n + 1) if gcd(n, k) == 1]


def cases(size):
    for n in range(1, 3):
        yield from multisets(range(1, size + 1), n)
