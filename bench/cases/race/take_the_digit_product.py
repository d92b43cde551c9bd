"""Take one stone, or the product of the nonzero digits of the heap, or its last two digits."""

from math import prod


def digits(n):
    while n:
        n, digit = divmod(n, 10)
        yield digit


def moves(n):
    takes = 1, prod(filter(None, digits(n))), n % 100
    return [n - take for take in takes if 0 < take <= n]
