"""Walk down a triangle of numbers, and score each one. No three steps running may go one way."""

from grundy import Gain

DEPTH = 6


def number(row, col):
    return (row * 131 + col * col * 7) % 100


def moves(row, col, streak):
    if row == DEPTH:
        return []
    result = []
    if streak != -2:
        result.append(Gain(number(row + 1, col), (row + 1, col, min(streak, 0) - 1)))
    if streak != 2:
        result.append(Gain(number(row + 1, col + 1), (row + 1, col + 1, max(streak, 0) + 1)))
    return result
