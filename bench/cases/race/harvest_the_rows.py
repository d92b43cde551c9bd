"""Walk a cart down or right through a field, and keep the crop of the cell that it enters."""

from grundy import Gain

N = 6


def crop(row, col):
    return (row * row + 7 * col + row * col) % 19 - 6


def moves(row, col):
    steps = [(row + 1, col), (row, col + 1), (row + 1, col + 1)]
    return [Gain(crop(*cell), cell) for cell in steps if max(cell) < N]
