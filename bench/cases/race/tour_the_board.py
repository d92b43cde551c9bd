"""Move a shared knight to a square that it has not stood on."""

JUMPS = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]


def start(rows, cols):
    board = [[False] * cols for _ in range(rows)]
    board[0][0] = True
    return board, 0, 0


def moves(board, r, c):
    for dr, dc in JUMPS:
        nr, nc = r + dr, c + dc
        if 0 <= nr < len(board) and 0 <= nc < len(board[0]) and not board[nr][nc]:
            after = [row[:] for row in board]
            after[nr][nc] = True
            yield after, nr, nc
