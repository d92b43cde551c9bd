"""Put out a lit window, and with it any lit windows that follow it in its row or its column, up to three in all."""

from functools import reduce
from operator import or_

ROWS, COLS = 4, 6


def bit(r, c):
    return 1 << r * COLS + c


STROKES = sorted(
    {
        reduce(or_, (bit(r + dr * i, c + dc * i) for i in range(length)))
        for r in range(ROWS)
        for c in range(COLS)
        for dr, dc in [(0, 1), (1, 0)]
        for length in (1, 2, 3)
        if r + dr * (length - 1) < ROWS and c + dc * (length - 1) < COLS
    }
)


def start(rows, cols):
    return sum(bit(r, c) for r in range(rows) for c in range(cols)) - bit(1, 1) - bit(2, 4)


def moves(lit):
    return map(lambda stroke: lit ^ stroke, filter(lambda stroke: lit & stroke == stroke, STROKES))
