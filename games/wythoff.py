"""Take any number from one of two piles, or the same number from both.

Whoever takes the last stone wins Wythoff's game.
"""

from collections.abc import Iterator
from math import isqrt


def moves(a: int, b: int) -> Iterator[tuple[int, int]]:
    for k in range(1, a + 1):
        yield a - k, b
    for k in range(1, b + 1):
        yield a, b - k
    for k in range(1, min(a, b) + 1):
        yield a - k, b - k


def cases(size: int) -> Iterator[tuple[int, int]]:
    return ((a, b) for b in range(size + 1) for a in range(b + 1))


def claim(a: int, b: int) -> bool:
    """The first player loses when the smaller pile is the gap times the golden ratio, rounded down."""
    gap = abs(a - b)
    return min(a, b) != (gap + isqrt(5 * gap * gap)) // 2
