"""Stalks of blue (B) and red (R) edges grow from the ground, written bottom first. Left cuts a blue
edge and Right a red one; everything above the cut falls. Whoever cannot move loses.
Source: Winning Ways, chapters 1 and 2.
"""

from itertools import combinations_with_replacement, product

from grundy import Sum


def start(stalks: tuple[str, ...]) -> Sum:
    return Sum(*stalks)


def cuts(stalk: str, colour: str) -> list[str]:
    return [stalk[:i] for i, edge in enumerate(stalk) if edge == colour]


def left(stalk: str) -> list[str]:
    return cuts(stalk, "B")


def right(stalk: str) -> list[str]:
    return cuts(stalk, "R")


def cases(size: int):
    words = ["".join(w) for n in range(1, size + 1) for w in product("BR", repeat=n)]
    for count in (1, 2, 3):
        yield from combinations_with_replacement(words, count)
