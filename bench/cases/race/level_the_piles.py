"""Lower a pile to the height of a smaller one, or take a single stone from the tallest."""

from collections import Counter


def moves(piles):
    counts = Counter(piles)
    for tall in counts:
        for short in counts:
            if short < tall:
                after = counts.copy()
                after[tall] -= 1
                after[short] += 1
                yield tuple(sorted(after.elements()))
    if piles[-1] > 0:
        yield tuple(sorted(piles[:-1] + (piles[-1] - 1,)))
