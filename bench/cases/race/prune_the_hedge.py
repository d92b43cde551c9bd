"""Cut a twig from a tree, with all that grows on it, and score its length. The trunk stays."""

from grundy import Gain

N = 7
PARENT = {twig: twig * 5 // 13 for twig in range(1, N)}


def with_growth(twig):
    return {twig}.union(*(with_growth(child) for child, parent in PARENT.items() if parent == twig))


GROWTH = {twig: frozenset(with_growth(twig)) for twig in PARENT}


def start(_):
    return frozenset(PARENT)


def moves(twigs):
    return [Gain(twig * 7 % 10 + 1, twigs - GROWTH[twig]) for twig in twigs]
