"""Slide a tile one cell up or to the left, into a gap."""

ROWS, COLS = 3, 3


def start(_):
    return tuple("".join("#" if (r + c) % 2 and r + c > 5 else "." for c in range(COLS)) for r in range(ROWS))


def put(grid, r, c, mark):
    return grid[:r] + (grid[r][:c] + mark + grid[r][c + 1 :],) + grid[r + 1 :]


def moves(grid):
    tiles = [(r, c) for r, row in enumerate(grid) for c, mark in enumerate(row) if mark == "#"]
    for r, c in tiles:
        for i, j in (r - 1, c), (r, c - 1):
            if min(i, j) >= 0 and grid[i][j] == ".":
                yield put(put(grid, r, c, "."), i, j, "#")
