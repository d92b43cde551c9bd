"""A knight makes for the corner, and may not make the same leap twice running."""

from typing import NamedTuple


class Knight(NamedTuple):
    x: int
    y: int
    last: int


LEAPS = ((-2, 1), (-2, -1), (-1, -2), (1, -2))
SIZE = 20


def start(x, y):
    return Knight(x, y, -1)


def moves(knight):
    for number, (dx, dy) in enumerate(LEAPS):
        x, y = knight.x + dx, knight.y + dy
        if number != knight.last and 0 <= x < SIZE and 0 <= y < SIZE:
            yield Knight(x, y, number)
