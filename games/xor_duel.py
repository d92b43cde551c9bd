"""Remove a number that is greater than the xor of all the others. Whoever cannot move loses.

Source: HDU 2026 spring league, round 4, problem 1004.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations_with_replacement
from operator import xor

VERDICTS = "Left", "Right"


def moves(values: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    total = reduce(xor, values, 0)
    for i, x in enumerate(values):
        if x > total ^ x:
            yield values[:i] + values[i + 1 :]


def cases(size: int) -> Iterator[tuple[int, ...]]:
    for n in range(1, size + 1):
        yield from combinations_with_replacement(range(1, 2 * size), n)


def judge_input(values: tuple[int, ...]) -> str:
    return f"1\n{len(values)}\n{' '.join(map(str, values))}\n"
