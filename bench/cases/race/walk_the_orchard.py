"""Move a shared cart any distance up to twenty, down or to the right, and pick the apples where it stops."""

from grundy import Gain

N = 100
APPLES = [[(r * 31 + c * c * 7 + r * c) % 101 for c in range(N)] for r in range(N)]


def moves(r, c):
    down = [(r + k, c) for k in range(1, 21) if r + k < N]
    across = [(r, c + k) for k in range(1, 21) if c + k < N]
    return [Gain(APPLES[i][j], (i, j)) for i, j in down + across]
