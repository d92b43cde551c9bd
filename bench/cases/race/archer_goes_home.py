"""A piece goes towards the corner: any way along its row, or any number of like knight's leaps."""

from itertools import count

LEAPS = {"along": (0, 1), "steep": (2, 1), "flat": (1, 2)}


def moves(x, y):
    for dx, dy in LEAPS.values():
        for times in count(1):
            nx, ny = x - times * dx, y - times * dy
            if nx < 0 or ny < 0:
                break
            yield nx, ny
