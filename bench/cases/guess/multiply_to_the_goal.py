"""Multiply by 2 to 9, from 1; reaching n wins."""


def start(n):
    return 1, n


def moves(p, n):
    return [(p * k, n) for k in range(2, 10) if p < n]


def cases(size):
    return range(2, size + 2)
