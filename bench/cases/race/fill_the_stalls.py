"""Put a cow, a goat or a pig in an empty stall, but not next to one of its kind."""

from grundy import Sum

ANIMALS = "cow", "goat", "pig"


def start(stalls):
    return stalls, "wall", "wall"


def moves(empty, before, after):
    for place in range(empty):
        for animal in ANIMALS:
            if place == 0 and animal == before:
                continue
            if place == empty - 1 and animal == after:
                continue
            yield Sum((place, before, animal), (empty - 1 - place, animal, after))
