"""Hexapawn. A pawn steps forward, or takes diagonally. Reaching the far side wins."""

from enum import Enum

from grundy import WIN


class Pawn(Enum):
    WHITE = 1
    BLACK = -1


def start(rows, cols):
    middle = ((None,) * cols,) * (rows - 2)
    return ((Pawn.WHITE,) * cols, *middle, (Pawn.BLACK,) * cols), Pawn.WHITE


def moves(board, side):
    other = Pawn(-side.value)
    for r, row in enumerate(board):
        for c, piece in enumerate(row):
            if piece is not side:
                continue
            ahead = r + side.value
            for to in range(max(c - 1, 0), min(c + 2, len(row))):
                if board[ahead][to] is (None if to == c else other):
                    after = [list(line) for line in board]
                    after[r][c], after[ahead][to] = None, side
                    yield WIN if ahead in (0, len(board) - 1) else (tuple(map(tuple, after)), other)
