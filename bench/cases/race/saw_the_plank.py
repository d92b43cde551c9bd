"""Saw a piece of two, three or seven units out of a plank. No piece that is left may be one unit long."""

from grundy import Sum

PIECES = (2, 3, 7)


def moves(length):
    for piece in PIECES:
        rest = length - piece
        for before in range(rest // 2 + 1):
            if 1 not in (before, rest - before):
                yield Sum(before, rest - before)
