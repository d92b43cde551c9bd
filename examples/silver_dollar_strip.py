"""Coins sit on distinct cells numbered from 1; slide one coin left by any distance without
landing on or passing another coin. Whoever cannot move loses.
Source: POJ 1704.
"""

from itertools import combinations

VERDICTS = ("Georgia will win", "Bob will win")


def start(p):
    return tuple(sorted(p))


def moves(p):
    for i in range(len(p)):
        lo = p[i - 1] if i else 0
        for x in range(lo + 1, p[i]):
            yield (*p[:i], x, *p[i + 1 :])


def cases(size):
    for n in range(1, min(size, 6) + 1):
        yield from combinations(range(1, size + 1), n)


def claim(p):
    p = sorted(p)
    if len(p) % 2:
        p.insert(0, 0)
    s = 0
    for i in range(0, len(p), 2):
        s ^= p[i + 1] - p[i] - 1
    return s
