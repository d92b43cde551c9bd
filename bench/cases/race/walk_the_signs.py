"""Move a shared piece down or right. A plus gives the mover a point, and a minus takes one."""

from grundy import Gain

N = 5
ROW = "".join("+-"[i * i * 13 % 101 % 2] for i in range(2 * N))
GRID = [ROW[r * 7 % N :][:N] for r in range(N)]


def moves(r, c):
    for nr, nc in (r + 1, c), (r, c + 1):
        if nr < N and nc < N:
            yield Gain(1 if GRID[nr][nc] == "+" else -1, (nr, nc))
