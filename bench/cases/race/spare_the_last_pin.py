"""Knock down two neighbouring pins of a row, or a pin that stands alone. Whoever moves last loses."""

from bisect import insort

from grundy import WIN


def without(rows, index, *pieces):
    rest = list(rows)
    del rest[index]
    for piece in filter(None, pieces):
        insort(rest, piece)
    return tuple(rest)


def start(rows):
    return tuple(sorted(rows))


def moves(rows):
    for index, length in enumerate(rows):
        if length == 1:
            yield without(rows, index)
        for left in range(length // 2):
            yield without(rows, index, left, length - 2 - left)


def result(rows):
    return WIN
