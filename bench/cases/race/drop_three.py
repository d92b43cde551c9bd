"""Drop a disc into a column. Three of yours in a line lose at once."""

from copy import deepcopy

from grundy import DRAW, LOSE


def start(cols, rows):
    return [[0] * rows for _ in range(cols)], 1


def in_line(board, x, y, player):
    for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]:
        run = 1
        for sign in (1, -1):
            i, j = x + sign * dx, y + sign * dy
            while 0 <= i < len(board) and 0 <= j < len(board[0]) and board[i][j] == player:
                run += 1
                i, j = i + sign * dx, j + sign * dy
        if run >= 3:
            return True
    return False


def moves(board, player):
    for x, column in enumerate(board):
        if 0 in column:
            y = column.index(0)
            if in_line(board, x, y, player):
                yield LOSE
            else:
                new = deepcopy(board)
                new[x][y] = player
                yield new, 3 - player


def result(board, player):
    return DRAW
