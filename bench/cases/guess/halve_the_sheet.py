"""Cut a sheet with an even side in half, and keep one half."""

from itertools import product


def moves(w, h):
    if w % 2 == 0:
        yield w // 2, h
    if h % 2 == 0:
        yield w, h // 2


def cases(size):
    return product(range(1, size + 1), repeat=2)
