"""Add either counter of a pair to the other, modulo M, or swap them. Whoever makes them agree modulo 5 wins."""

from grundy import WIN

M = 11


def moves(a, b):
    for x, y in ((a + b) % M, b), (a, (a + b) % M), (b, a):
        yield WIN if x % 5 == y % 5 else (x, y)
