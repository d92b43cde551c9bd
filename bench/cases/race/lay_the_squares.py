"""Lay a square of two by two, or a bar of three, on the free cells of a board."""

ROWS, COLS = 5, 7
SHAPES = [[(0, 0), (0, 1), (1, 0), (1, 1)], [(0, 0), (0, 1), (0, 2)]]
PIECES = [
    sum(1 << (r + dr) * COLS + c + dc for dr, dc in shape)
    for shape in SHAPES
    for r in range(ROWS)
    for c in range(COLS)
    if all(r + dr < ROWS and c + dc < COLS for dr, dc in shape)
]


def start(rows, cols):
    return (1 << rows * cols) - 1


def moves(free):
    return (free & ~piece for piece in PIECES if free & piece == piece)
