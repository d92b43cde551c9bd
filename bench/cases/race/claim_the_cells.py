"""Claim a free cell of a board. Score its weight, and three more for each neighbour that is yours."""

from grundy import Gain

ROWS, COLS = 3, 3


def start(_):
    return ((0,) * COLS,) * ROWS, 1


def moves(board, player):
    for r in range(ROWS):
        for c in range(COLS):
            if board[r][c] == 0:
                around = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
                friends = sum(0 <= i < ROWS and 0 <= j < COLS and board[i][j] == player for i, j in around)
                after = [list(row) for row in board]
                after[r][c] = player
                yield Gain((r * 5 + c * c) % 7 + 3 * friends, (tuple(map(tuple, after)), 3 - player))
