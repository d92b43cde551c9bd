"""Both players mark crosses on one board, and may not complete three in a line."""

ROWS, COLS = 4, 5
LINES = [
    [(r + k * dr, c + k * dc) for k in range(3)]
    for r in range(ROWS)
    for c in range(COLS)
    for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1)]
    if 0 <= r + 2 * dr < ROWS and 0 <= c + 2 * dc < COLS
]
THROUGH = {(r, c): [line for line in LINES if (r, c) in line] for r in range(ROWS) for c in range(COLS)}


def start(mark):
    return tuple(mark * COLS for _ in range(ROWS))


def moves(board):
    for r, row in enumerate(board):
        for c, mark in enumerate(row):
            if mark != "x":
                after = board[:r] + (row[:c] + "x" + row[c + 1 :],) + board[r + 1 :]
                if not any(all(after[i][j] == "x" for i, j in line) for line in THROUGH[r, c]):
                    yield after
