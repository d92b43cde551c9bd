"""Take up to k neighbouring coins from a circle of n."""

from itertools import product

from grundy import Sum


def start(n, k):
    return n, k, True


def moves(n, k, circle):
    for t in range(1, min(n, k) + 1):
        for i in range(1 if circle else n - t + 1):
            yield Sum((i, k, False), (n - t - i, k, False))


def cases(size):
    return product(range(1, size + 1), repeat=2)
