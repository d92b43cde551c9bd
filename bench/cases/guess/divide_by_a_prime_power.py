"""Divide by a power of a prime."""

from math import isqrt


def moves(n):
    for p in range(2, n + 1):
        if n % p == 0 and all(p % d for d in range(2, isqrt(p) + 1)):
            q = p
            while n % q == 0:
                yield n // q
                q *= p


def cases(size):
    return range(1, size + 1)
