"""Take any number from one pile, or the same number from two. Whoever takes the last stone loses."""

from itertools import combinations

from grundy import WIN


def moves(piles):
    for count in 1, 2:
        for chosen in combinations(range(len(piles)), count):
            for taken in range(1, min(piles[i] for i in chosen) + 1):
                yield tuple(sorted(pile - taken * (i in chosen) for i, pile in enumerate(piles)))


def result(piles):
    return WIN
