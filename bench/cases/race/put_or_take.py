"""Add or take away the largest triangular number in the heap, which may not pass a limit; or take a seventh of it."""

import math

LIMIT = 1000


def moves(n):
    if n == 0:
        return
    k = (math.isqrt(8 * n + 1) - 1) // 2
    triangle = k * (k + 1) // 2
    yield n - triangle
    if n + triangle <= LIMIT:
        yield n + triangle
    yield n - n // 7 - 1
    yield min(n + 3, LIMIT)
