"""Add to the set the gap between two of its members, provided that gap is not there yet.
Whoever cannot move loses.
Source: Codeforces 346A.
"""

from itertools import combinations


def start(a):
    return frozenset(a)


def moves(s):
    new = {abs(x - y) for x, y in combinations(s, 2)} - s
    return [s | {d} for d in new]


def cases(size):
    for n in range(2, 5):
        yield from combinations(range(1, size + 1), n)


def claim(a):
    from math import gcd

    return (max(a) // gcd(*a) - len(a)) % 2
