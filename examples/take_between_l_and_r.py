"""Nim in which each move removes from l to r stones of a single pile.
Source: AtCoder ABC297G.
"""

from itertools import combinations

from grundy import Sum


def start(l, r, a):
    return Sum(*[(x, l, r) for x in a])


def moves(x, l, r):
    for k in range(l, min(r, x) + 1):
        yield x - k, l, r


def cases(size):
    for r in range(1, size + 1):
        for l in range(1, r + 1):
            for x in range(1, 5 * size + 1):
                yield l, r, (x,)
            for a in combinations(range(1, size + 3), 2):
                yield l, r, a


def claim(l, r, a):
    g = 0
    for x in a:
        g ^= x % (l + r) // l
    return g
