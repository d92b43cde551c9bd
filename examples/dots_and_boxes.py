"""The players draw unit edges of a grid of boxes. Closing a box scores a point and obliges the
same player to draw again. The input is the grid and a bit mask of the edges already drawn.
Source: E. Berlekamp, The Dots and Boxes Game (2000).
"""

from functools import cache

from grundy import Gain


@cache
def layout(rows, cols):
    index = {}
    boxes = []
    for r in range(rows):
        for c in range(cols):
            sides = [("h", r, c), ("h", r + 1, c), ("v", r, c), ("v", r, c + 1)]
            boxes.append(sum(1 << index.setdefault(s, len(index)) for s in sides))
    return len(index), boxes


def start(rows, cols, drawn):
    return rows, cols, drawn, False


def moves(rows, cols, drawn, must_pass):
    if must_pass:  # the opponent closed a box and goes again
        yield Gain(0, (rows, cols, drawn, False))
        return
    count, boxes = layout(rows, cols)
    for e in range(count):
        if (after := drawn | 1 << e) != drawn:
            closed = sum(after & b == b and drawn & b != b for b in boxes)
            yield Gain(closed, (rows, cols, after, closed > 0))


def cases(size):
    for rows in range(1, size + 1):
        for cols in range(rows, size // rows + 1):
            count, _ = layout(rows, cols)
            for drawn in range(2**count):
                if drawn.bit_count() <= 3:
                    yield rows, cols, drawn
