"""A pawn steps forward to an empty square, or diagonally forward, perhaps capturing; reaching the far row wins."""

from grundy import WIN

WIDTH = 3


def start(board: str):
    return board, "w"


def moves(board, side):
    height = len(board) // WIDTH
    step, goal, enemy = (1, height - 1, "b") if side == "w" else (-1, 0, "w")
    for i, piece in enumerate(board):
        if piece != side:
            continue
        r, c = divmod(i, WIDTH)
        for nc in (c - 1, c, c + 1):
            if nc < 0 or nc >= WIDTH:
                continue
            j = (r + step) * WIDTH + nc
            if board[j] == side or (nc == c and board[j] != "_"):
                continue
            if r + step == goal:
                yield WIN
                continue
            cells = list(board)
            cells[i] = "_"
            cells[j] = side
            yield "".join(cells), enemy
