"""Colour a free region of a grid in your own colour, but never beside a region of that colour."""

ROWS, COLS = 5, 5


def neighbours(cell):
    r, c = divmod(cell, COLS)
    near = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
    return [i * COLS + j for i, j in near if 0 <= i < ROWS and 0 <= j < COLS]


def start(first):
    return "." * first + "R" + "." * (ROWS * COLS - first - 1)


def colour(board, own):
    for cell, mark in enumerate(board):
        if mark == "." and all(board[other] != own for other in neighbours(cell)):
            yield board[:cell] + own + board[cell + 1 :]


def left(board):
    return colour(board, "L")


def right(board):
    return colour(board, "R")
