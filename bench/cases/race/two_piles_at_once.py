"""Take one stone from each of two piles, or halve one pile. Empty piles are dropped."""

from itertools import combinations


def tidy(piles):
    return tuple(sorted(p for p in piles if p))


def moves(piles):
    options = set()
    for i, j in combinations(range(len(piles)), 2):
        options.add(tidy(p - (k in (i, j)) for k, p in enumerate(piles)))
    for i, pile in enumerate(piles):
        options.add(tidy(piles[:i] + (pile // 2,) + piles[i + 1 :]))
    return options
