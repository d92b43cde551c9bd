"""Noughts and crosses on a larger grid, where K in a line win. The input is the rows, joined by slashes."""

from grundy import DRAW, LOSE

K = 4


def start(picture: str):
    return tuple(tuple("_xo".index(ch) for ch in row) for row in picture.split("/")), 1


def has_line(board, who):
    h, w = len(board), len(board[0])
    for r in range(h):
        for c in range(w):
            for dr, dc in ((0, 1), (1, 0), (1, 1), (1, -1)):
                if 0 <= r + (K - 1) * dr < h and 0 <= c + (K - 1) * dc < w:
                    if all(board[r + i * dr][c + i * dc] == who for i in range(K)):
                        return True
    return False


def moves(board, who):
    if has_line(board, 3 - who):
        return
    for r, row in enumerate(board):
        for c, cell in enumerate(row):
            if cell == 0:
                grid = [list(line) for line in board]
                grid[r][c] = who
                yield tuple(map(tuple, grid)), 3 - who


def result(board, who):
    return LOSE if has_line(board, 3 - who) else DRAW
