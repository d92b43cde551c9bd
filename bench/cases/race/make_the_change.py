"""Spend a coin, or change it into smaller ones of a single kind and spend one of those."""

from collections import Counter

COINS = (1, 2, 6, 12)


def start(twos, sixes, twelves):
    return (2,) * twos + (6,) * sixes + (12,) * twelves


def moves(purse):
    counts = Counter(purse)
    for coin in counts:
        rest = counts - Counter([coin])
        yield tuple(sorted(rest.elements()))
        for smaller in COINS:
            if smaller < coin:
                yield tuple(sorted((rest + Counter({smaller: coin // smaller - 1})).elements()))
