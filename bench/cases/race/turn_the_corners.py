"""Turn the four corners of a rectangle of coins, of which the south-east one must show heads."""

from itertools import product

from grundy import Sum


def moves(x, y):
    return (Sum((a, y), (x, b), (a, b)) for a, b in product(range(x), range(y)))
