"""Piles stand in a row and M starts at 1. A turn collects the first X piles, 1 <= X <= 2M, and M
rises to X if X is bigger. Each player wants as many stones as possible.
Source: LeetCode 1140 (Stone Game II).
"""

from itertools import accumulate, product

from grundy import Gain


def start(piles):
    return piles, 1


def moves(piles, m):
    for x, got in enumerate(accumulate(piles[: 2 * m]), 1):
        yield Gain(got, (piles[x:], max(m, x)))


def cases(size):
    for n in range(1, size + 1):
        yield from product((1, 2, 5), repeat=n)
