"""Add one, the number's digit sum, or its integer square root. Whoever reaches a cube or passes the limit loses."""

import math

from grundy import LOSE

LIMIT = 1000


def is_cube(n):
    return round(n ** (1 / 3)) ** 3 == n


def moves(n):
    for step in 1, sum(map(int, str(n))), math.isqrt(n):
        yield LOSE if n + step > LIMIT or is_cube(n + step) else n + step
