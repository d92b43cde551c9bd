"""Piles stand in a row; a move takes any positive number from the earliest pile that still has stones.
Source: Codeforces 1382B.
"""

from itertools import product


def moves(a):
    if not a:
        return
    for k in range(1, a[0]):
        yield (a[0] - k,) + a[1:]
    yield a[1:]


def cases(size):
    for n in range(1, size + 1):
        yield from product(range(1, size + 1), repeat=n)


def claim(a):
    ones = 0
    while ones < len(a) - 1 and a[ones] == 1:
        ones += 1
    return ones % 2 == 0
