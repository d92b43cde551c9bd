"""Walk along the edges of a cube to a corner that has not been visited."""

DIMENSIONS = 3


def start(corner):
    return corner, 1 << corner


def moves(corner, visited):
    neighbours = (corner ^ 1 << axis for axis in range(DIMENSIONS))
    return [(to, visited | 1 << to) for to in neighbours if to < 24 and not visited & 1 << to]
