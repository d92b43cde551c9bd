"""X and O mark free cells of a 3 by 3 board in turn, X first. Three marks in a line win, and a full
board without such a line is a draw.
Source: Winning Ways, chapter 22.
"""

from grundy import DRAW, LOSE

LINES = [(i, i + 1, i + 2) for i in (0, 3, 6)] + [(i, i + 3, i + 6) for i in range(3)]
LINES += [(0, 4, 8), (2, 4, 6)]


def has_line(board):
    return any(board[a] == board[b] == board[c] != "." for a, b, c in LINES)


def moves(board):
    if has_line(board):
        return
    mark = "X" if board.count("X") == board.count("O") else "O"
    for i in range(9):
        if board[i] == ".":
            cells = list(board)
            cells[i] = mark
            yield "".join(cells)


def result(board):
    return LOSE if has_line(board) else DRAW


def cases(size):
    layer = {"." * 9}
    for _ in range(size + 1):
        yield from sorted(layer)
        layer = {after for board in layer for after in moves(board)}
