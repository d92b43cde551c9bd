"""Slide one of three crates up or to the left, as far as you like, but not on to or past another."""

from itertools import count, takewhile


def start(size):
    return frozenset({(size, size), (size - 1, size), (size, size - 2)})


def moves(crates):
    def is_free(cell):
        return min(cell) >= 0 and cell not in crates

    for r, c in crates:
        for dr, dc in (1, 0), (0, 1):
            for cell in takewhile(is_free, ((r - k * dr, c - k * dc) for k in count(1))):
                yield crates - {(r, c)} | {cell}
