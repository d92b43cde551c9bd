"""Cut a piece of a square length out of a fuse, at a multiple of three from its start. Both ends stay in play."""

from math import isqrt

from grundy import Sum


def moves(n):
    return [
        Sum(before, n - before - side * side)
        for side in range(1, min(isqrt(n), 4) + 1)
        for before in range(0, n - side * side + 1, 3)
    ]
