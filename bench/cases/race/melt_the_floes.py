"""A penguin steps to a neighbouring floe, straight or aslant, and the floe that it has left melts."""

from typing import NamedTuple


class Ice(NamedTuple):
    floes: frozenset
    black: tuple
    white: tuple


def start(rows, cols):
    black, white = (0, 0), (rows - 1, cols - 2)
    return Ice(frozenset((r, c) for r in range(rows) for c in range(cols)) - {black, white}, black, white)


def around(cell):
    r, c = cell
    return ((r + dr, c + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1))


def left(ice):
    return [ice._replace(floes=ice.floes - {to}, black=to) for to in around(ice.black) if to in ice.floes]


def right(ice):
    return [ice._replace(floes=ice.floes - {to}, white=to) for to in around(ice.white) if to in ice.floes]
