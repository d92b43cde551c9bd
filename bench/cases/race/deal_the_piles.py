"""Move stones from one pile to another that stays no larger, or take one stone away."""

from itertools import permutations


def moves(piles):
    for giver, taker in permutations(range(len(piles)), 2):
        for count in range(1, (piles[giver] - piles[taker]) // 2 + 1):
            after = list(piles)
            after[giver] -= count
            after[taker] += count
            yield tuple(sorted(after))
    for i, pile in enumerate(piles):
        if pile:
            yield tuple(sorted(piles[:i] + (pile - 1,) + piles[i + 1 :]))
