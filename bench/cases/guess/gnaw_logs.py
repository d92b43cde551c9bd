"""Cut one of n logs of length m into equal parts of at least k."""

from itertools import product

from grundy import Sum


def start(n, m, k):
    return Sum(*[(m, k)] * n)


def moves(m, k):
    for parts in range(2, m // k + 1):
        if m % parts == 0:
            yield Sum(*[(m // parts, k)] * parts)


def cases(size):
    return product(range(1, 5), range(1, size + 1), range(1, size + 1))
