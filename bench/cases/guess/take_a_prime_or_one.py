"""Take one stone or a prime number of them."""

from math import isqrt


def moves(n):
    return [n - p for p in range(1, n + 1) if all(p % d for d in range(2, isqrt(p) + 1))]
