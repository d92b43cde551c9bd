"""Take away all the piles of one size, or cut one pile as nearly in half as can be."""

from collections import Counter


def frozen(piles):
    return tuple(sorted(piles.elements()))


def start(piles):
    return tuple(sorted(piles))


def moves(piles):
    counts = Counter(piles)
    for size, copies in counts.items():
        yield frozen(counts - Counter({size: copies}))
        if size > 1:
            yield frozen(counts - Counter([size]) + Counter([size // 2, size - size // 2]))
