"""Dots and boxes on a mask of drawn lines: each box closed is a point, and closing any earns another turn."""

from grundy import Again, Gain

ROWS = 2
COLS = 2
ACROSS = (ROWS + 1) * COLS
LINES = ACROSS + ROWS * (COLS + 1)


def sides(r, c):
    top = r * COLS + c
    left = ACROSS + r * (COLS + 1) + c
    return 1 << top | 1 << (top + COLS) | 1 << left | 1 << (left + 1)


BOXES = [sides(r, c) for r in range(ROWS) for c in range(COLS)]
TOUCHING = [[box for box in BOXES if box >> e & 1] for e in range(LINES)]


def moves(drawn):
    for e in range(LINES):
        if not drawn & (1 << e):
            after = drawn | (1 << e)
            closed = sum(1 for box in TOUCHING[e] if after & box == box)
            yield Gain(closed, Again(after)) if closed else after
