"""Shave a slab off a block of cheese. Its thickness must divide one of the two other sides, and something must be left."""

from functools import lru_cache


@lru_cache(maxsize=None)  # noqa: UP033
def divisors(n):
    return [d for d in range(1, n + 1) if n % d == 0]


def shavings(side, *others):
    return (side - d for other in others for d in divisors(other) if d < side)


def moves(x, y, z):
    out = [(left, y, z) for left in shavings(x, y, z)]
    out.extend((x, left, z) for left in shavings(y, x, z))
    out.extend((x, y, left) for left in shavings(z, x, y))
    return out
