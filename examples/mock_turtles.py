"""A row of coins numbered from 0; flip one, two or three of them, the highest-numbered going from
heads to tails. The input lists the heads. Whoever cannot move loses.
Source: HDU 3537; Winning Ways, chapter 14.
"""

from itertools import combinations


def start(heads):
    return sum(1 << h for h in heads)


def moves(mask):
    for i in range(mask.bit_length()):
        if not mask >> i & 1:
            continue
        m = mask ^ (1 << i)
        yield m
        for j in range(i):
            yield m ^ (1 << j)
            for k in range(j):
                yield m ^ (1 << j) ^ (1 << k)


def cases(size):
    for cnt in range(5):
        yield from combinations(range(size), cnt)


def claim(heads):
    g = 0
    for x in heads:
        g ^= 2 * x + ((x).bit_count() % 2 == 0)
    return g
