"""Move a knight towards the corner."""

from itertools import product


def moves(x, y):
    for dx, dy in ((-2, 1), (-2, -1), (1, -2), (-1, -2)):
        if x + dx >= 1 and y + dy >= 1:
            yield x + dx, y + dy


def cases(size):
    return product(range(1, size + 1), repeat=2)
