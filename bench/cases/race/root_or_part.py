"""Take the heap's square root, rounded down, or its smallest prime factor, or a third of it."""

from math import isqrt

LIMIT = 1000
smallest = list(range(LIMIT + 1))
for p in range(2, isqrt(LIMIT) + 1):
    if smallest[p] == p:
        for multiple in range(p * p, LIMIT + 1, p):
            smallest[multiple] = min(smallest[multiple], p)


def moves(n):
    if n < 3:
        return []
    return [n - isqrt(n), n - smallest[n], n - n // 3]
