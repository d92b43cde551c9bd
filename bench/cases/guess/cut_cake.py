"""The first player cuts a piece down, the second across."""

from itertools import product

from grundy import Sum


def start(a, b):
    return Sum((a, b))


def left(a, b):
    return [Sum((i, b), (a - i, b)) for i in range(1, a)]


def right(a, b):
    return [Sum((a, j), (a, b - j)) for j in range(1, b)]


def cases(size):
    return product(range(1, size + 1), repeat=2)
