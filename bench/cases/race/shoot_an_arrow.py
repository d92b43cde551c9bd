"""Amazons with one piece each. Move like a queen, and then shoot an arrow like one, which blocks its cell."""

ROWS, COLS = 3, 3


def start(_):
    return (0, 0), (ROWS - 1, COLS - 1), frozenset()


def reach(cell, blocked):
    for dr in -1, 0, 1:
        for dc in -1, 0, 1:
            r, c = cell[0] + dr, cell[1] + dc
            while (dr or dc) and r in range(ROWS) and c in range(COLS) and (r, c) not in blocked:
                yield r, c
                r += dr
                c += dc


def moves(mine, yours, arrows):
    blocked = arrows | {yours}
    for to in reach(mine, blocked):
        for arrow in reach(to, blocked):
            yield yours, to, arrows | {arrow}
