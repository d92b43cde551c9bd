"""Cook any dish for which the larder has enough, and score its price. Some dishes leave stock for others."""

from grundy import Gain

RECIPES = [
    {"uses": (3, 1, 0, 0, 0), "price": 4},
    {"uses": (0, 2, 2, 0, -1), "price": 3},
    {"uses": (1, 0, 1, 2, 0), "price": 6},
    {"uses": (2, 0, 0, -1, 2), "price": 5},
    {"uses": (0, 1, 0, 1, 1), "price": 2},
    {"uses": (1, 1, 1, 0, 0), "price": 3},
]


def moves(larder):
    for recipe in RECIPES:
        after = tuple(have - used for have, used in zip(larder, recipe["uses"], strict=True))
        if min(after) >= 0:
            yield Gain(recipe["price"], after)
