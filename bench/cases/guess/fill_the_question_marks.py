"""Fill a blank in either half with a digit below 4; the second player wants the sums equal."""

from itertools import product

from grundy import LOSE, WIN


def start(a, b, gap):
    return a, b, gap, True


def moves(a, b, gap, first):
    for d in range(4):
        if a:
            yield a - 1, b, gap + d, not first
        if b:
            yield a, b - 1, gap - d, not first


def result(a, b, gap, first):
    return WIN if (gap != 0) == first else LOSE


def cases(size):
    return product(range(size), range(size), range(-size, size + 1))
