"""Take one, two or three coins off the top of either stack, and score them."""

from grundy import Gain

N = 4000
STACKS = [[(i * i + 17 * s * i + s) % 199 - 60 for i in range(N)] for s in (1, 2)]


def moves(i, j):
    for k in (1, 2, 3):
        if i + k <= N:
            yield Gain(sum(STACKS[0][i : i + k]), (i + k, j))
        if j + k <= N:
            yield Gain(sum(STACKS[1][j : j + k]), (i, j + k))
