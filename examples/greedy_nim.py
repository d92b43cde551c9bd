"""Nim in which stones may be taken only from a pile of the greatest size.
Source: Albert and Nowakowski, Nim restrictions, Integers 4 (2004).
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement

Position = tuple[int, ...]


def moves(heaps: Position) -> Iterator[Position]:
    top = max(heaps, default=0)
    for smaller in range(top):
        h = list(heaps)
        h.remove(top)
        if smaller:
            h.append(smaller)
        h.sort()
        yield tuple(h)


def cases(size: int) -> Iterator[Position]:
    for n in range(1, min(size, 7) + 1):
        yield from combinations_with_replacement(range(1, size + 1), n)


def claim(heaps: Position) -> bool:
    from collections import Counter

    return Counter(heaps)[max(heaps)] % 2 == 1
