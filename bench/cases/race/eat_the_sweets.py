"""Eat an unbroken run of sweets along any of the three directions of a triangular box."""

DIRECTIONS = (0, 1), (1, 0), (1, 1)


def start(rows):
    return frozenset((r, c) for r in range(rows) for c in range(r + 1))


def moves(sweets):
    for r, c in sweets:
        for dr, dc in DIRECTIONS:
            eaten = set()
            while (r + dr * len(eaten), c + dc * len(eaten)) in sweets:
                eaten.add((r + dr * len(eaten), c + dc * len(eaten)))
                yield sweets - eaten
