"""Choose two piles, and take one stone from one and two from the other. Empty piles are cleared away."""

from itertools import permutations


def moves(piles):
    seen = set()
    for i, j in permutations(range(len(piles)), 2):
        if piles[j] >= 2:
            changed = list(piles)
            changed[i] -= 1
            changed[j] -= 2
            seen.add(tuple(sorted(filter(None, changed))))
    return seen
