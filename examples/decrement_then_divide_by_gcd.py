"""The numbers have gcd 1. Lower one that exceeds 1 by one, then divide them all by their gcd.
Whoever cannot move loses.
Source: AtCoder AGC010D.
"""

from functools import reduce
from itertools import combinations_with_replacement
from math import gcd


def moves(a):
    for i in range(len(a)):
        if a[i] >= 2:
            b = list(a)
            b[i] -= 1
            g = reduce(gcd, b)
            yield tuple(sorted(x // g for x in b))


def cases(size):
    for n in range(1, 5):
        for a in combinations_with_replacement(range(1, size + 1), n):
            if gcd(*a) == 1:
                yield a


def claim(a):
    flipped = False
    while True:
        evens = sum(x % 2 == 0 for x in a)
        if evens % 2 == 1:
            return not flipped
        if len(a) - evens > 1 or 1 in a:
            return flipped
        a = [x - x % 2 for x in a]
        g = gcd(*a)
        a = [x // g for x in a]
        flipped = not flipped
