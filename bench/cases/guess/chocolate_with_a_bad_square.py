"""Break rows or columns off a bar, keeping the bad square."""

from itertools import product

from grundy import Sum


def start(n, m, x, y):
    return Sum(x - 1, n - x, y - 1, m - y)


def moves(n):
    return range(n)


def cases(size):
    for n, m in product(range(1, size + 1), repeat=2):
        for x, y in product(range(1, n + 1), range(1, m + 1)):
            yield n, m, x, y
