"""Split a pile into two, three or four piles, none of them empty."""

from grundy import Sum


def partitions(total, parts, least=1):
    if parts == 1:
        yield [total]
        return
    for first in range(least, total // parts + 1):
        for rest in partitions(total - first, parts - 1, first):
            yield [first] + rest


def moves(pile):
    for parts in range(2, 5):
        for piles in partitions(pile, parts):
            yield Sum(*piles)
