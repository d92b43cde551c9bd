"""Slide a counter one cell left or up on a board, to an empty cell. A counter in the corner is taken off."""

from copy import deepcopy


def start(rows, cols):
    return [[int(r >= rows - 2 and c >= cols - 3) for c in range(cols)] for r in range(rows)]


def moved(board, source, target):
    board = deepcopy(board)
    board[source[0]][source[1]] = 0
    board[target[0]][target[1]] = int(target != (0, 0))
    return board


def moves(board):
    for r, row in enumerate(board):
        for c, has_counter in enumerate(row):
            if has_counter and r > 0 and not board[r - 1][c]:
                yield moved(board, (r, c), (r - 1, c))
            if has_counter and c > 0 and not row[c - 1]:
                yield moved(board, (r, c), (r, c - 1))
