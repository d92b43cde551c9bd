"""Move a dot by one of some vectors, within a circle. Each player may once reflect it in the diagonal instead."""

import math

RADIUS = 20
VECTORS = [(i * i % 17 + 1, i * 5 % 13) for i in range(12)]


def moves(x, y, mine, yours):
    options = []
    for dx, dy in VECTORS:
        if math.hypot(x + dx, y + dy) <= RADIUS:
            options.append((x + dx, y + dy, yours, mine))
    if mine:
        options.append((y, x, yours, False))
    return options
