"""Take at least one stone from each of exactly half of the piles."""

from itertools import combinations, product


def moves(piles):
    for chosen in combinations(range(len(piles)), len(piles) // 2):
        for left in product(*[range(piles[i]) for i in chosen]):
            after = list(piles)
            for i, stones in zip(chosen, left):
                after[i] = stones
            yield tuple(sorted(after))
