"""Nim on quarries: the quarry (x, m) holds piles of x, x + 1, ..., x + m - 1 stones.
Whoever cannot move loses.

Source: Codeforces 15C.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from grundy import Sum

VERDICTS = "tolik", "bolik"


def start(quarries: tuple[tuple[int, int], ...]) -> Sum:
    return Sum(*[x + j for x, m in quarries for j in range(m)])


def moves(stones: int) -> range:
    return range(stones)


def quarries_up_to(most: int) -> list[tuple[int, int]]:
    return [(x, m) for x in range(1, most + 1) for m in range(1, most + 1)]


def cases(size: int) -> Iterator[tuple[tuple[int, int], ...]]:
    for quarry in quarries_up_to(size):
        yield (quarry,)
    yield from combinations_with_replacement(quarries_up_to(size // 5), 2)


def xor_below(n: int) -> int:
    return (0, n - 1, 1, n)[n % 4]


def claim(quarries: tuple[tuple[int, int], ...]) -> int:
    value = 0
    for x, m in quarries:
        value ^= xor_below(x + m) ^ xor_below(x)
    return value


def judge_input(quarries: tuple[tuple[int, int], ...]) -> str:
    return f"{len(quarries)}\n" + "".join(f"{x} {m}\n" for x, m in quarries)
