"""Merge two heaps of unlike sizes, or take a counter from the smallest heap."""

from itertools import combinations


def start(total):
    return (1,) * (total // 4) + (2,) * (total // 8) + (3,) * (total // 6)


def moves(heaps):
    for a, b in combinations(sorted(set(heaps)), 2):
        rest = list(heaps)
        rest.remove(a)
        rest.remove(b)
        yield tuple(sorted([*rest, a + b]))
    if heaps:
        least, *others = heaps
        yield (least - 1, *others) if least > 1 else tuple(others)
