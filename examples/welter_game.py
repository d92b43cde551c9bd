"""Coins sit on distinct cells numbered from 0; move one to any lower empty cell, jumping allowed.
Source: C. P. Welter (1954); Conway, On Numbers and Games, chapter 13.
"""

from itertools import combinations


def start(cells):
    return frozenset(cells)


def moves(coins):
    return {coins - {c} | {d} for c in coins for d in range(c) if d not in coins}


def cases(size):
    for k in range(1, 6):
        yield from combinations(range(size), k)


def claim(cells):
    value = 0
    for c in cells:
        value ^= c
    for a, b in combinations(cells, 2):
        value ^= (a - b) ^ (a - b - 1)
    return value
