"""Join two points by a line. No line may complete a triangle."""

from itertools import combinations

POINTS = 8


def start(_):
    return frozenset()


def moves(lines):
    def joined(a, b):
        return (min(a, b), max(a, b)) in lines

    for a, b in combinations(range(POINTS), 2):
        if not joined(a, b) and not any(joined(a, c) and joined(b, c) for c in range(POINTS)):
            yield lines | {(a, b)}
