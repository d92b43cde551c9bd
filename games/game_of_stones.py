"""Nim in which no amount may be taken twice from the same pile. Whoever cannot move loses.

Source: Codeforces 768E.
"""

from collections.abc import Iterator
from math import isqrt

from grundy import Sum

# The judge asks whether the second player wins.
VERDICTS = "NO", "YES"


def start(piles: tuple[int, ...]) -> Sum:
    return Sum(*[(stones, frozenset()) for stones in piles])


def moves(stones: int, used: frozenset[int]) -> Iterator[tuple[int, frozenset[int]]]:
    for k in range(1, stones + 1):
        if k not in used:
            # An amount that no longer fits the pile need not be remembered.
            yield stones - k, frozenset(u for u in used | {k} if u <= stones - k)


def cases(size: int) -> Iterator[tuple[int, ...]]:
    for a in range(1, size + 1):
        yield (a,)
        for b in range(1, a + 1):
            yield (b, a)
            if a <= 8:
                yield from ((c, b, a) for c in range(1, b + 1))


def claim(piles: tuple[int, ...]) -> int:
    value = 0
    for stones in piles:
        value ^= (isqrt(8 * stones + 1) - 1) // 2
    return value


def judge_input(piles: tuple[int, ...]) -> str:
    return f"{len(piles)}\n" + "".join(f"{stones}\n" for stones in piles)
