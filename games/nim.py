"""Take any number of stones from one pile. Whoever takes the last stone wins."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from grundy import Sum


def start(piles: tuple[int, ...]) -> Sum:
    return Sum(*piles)


def moves(pile: int) -> range:
    return range(pile)


def cases(size: int) -> Iterator[tuple[int, ...]]:
    """Up to four piles of at most `size` stones."""
    for count in range(1, 5):
        yield from combinations_with_replacement(range(1, size + 1), count)


def claim(piles: tuple[int, ...]) -> int:
    """Bouton's theorem: the Grundy value is the xor of the piles."""
    value = 0
    for pile in piles:
        value ^= pile
    return value
