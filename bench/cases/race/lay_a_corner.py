"""Lay an L of three squares on the free squares of a board."""

SHAPES = [[(dr, dc) for dr in (0, 1) for dc in (0, 1) if 2 * dr + dc != gap] for gap in range(4)]


def start(rows, cols):
    return tuple("." * cols for _ in range(rows))


def moves(board):
    for r in range(len(board) - 1):
        for c in range(len(board[0]) - 1):
            for shape in SHAPES:
                if all(board[r + dr][c + dc] == "." for dr, dc in shape):
                    grid = [list(row) for row in board]
                    for dr, dc in shape:
                        grid[r + dr][c + dc] = "#"
                    yield tuple("".join(row) for row in grid)
