"""Jump a peg over its neighbour into a hole, along a row or a column, and remove the neighbour."""

from itertools import product

DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def start(rows, cols):
    cells = frozenset(product(range(rows), range(cols)))
    return cells - {(1, 1)}, cells


def moves(pegs, cells):
    for (r, c), (dr, dc) in product(pegs, DIRECTIONS):
        over, to = (r + dr, c + dc), (r + 2 * dr, c + 2 * dc)
        if over in pegs and to in cells and to not in pegs:
            yield pegs ^ {(r, c), over, to}, cells
