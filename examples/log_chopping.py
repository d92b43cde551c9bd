"""A move cuts one log into two logs of positive whole length. Whoever cannot move loses.
Source: Codeforces 1672A.
"""

import itertools

from grundy import Sum


def start(a):
    return Sum(*a)


def moves(x):
    for y in range(1, x):
        yield Sum(y, x - y)


def cases(size):
    for n in range(1, 5):
        yield from itertools.combinations_with_replacement(range(1, size + 1), n)


def claim(a):
    return (sum(a) - len(a)) % 2
