"""Pick a number from 1..n that is still there; it leaves with all its powers. Whoever cannot move loses.

Source: Codeforces 317D.
"""

from collections.abc import Iterator
from functools import cache

VERDICTS = "Vasya", "Petya"


def start(n: int) -> frozenset[int]:
    return frozenset(range(1, n + 1))


def moves(numbers: frozenset[int]) -> Iterator[frozenset[int]]:
    for x in numbers:
        yield numbers - {x**e for e in range(1, max(numbers).bit_length() + 1)}


def cases(size: int) -> range:
    return range(1, size + 1)


@cache
def chain_value(exponents: frozenset[int]) -> int:
    """The Grundy value of one base's powers, where a pick removes the multiples of its exponent."""
    options = {chain_value(frozenset(e for e in exponents if e % picked)) for picked in exponents}
    return min(set(range(len(options) + 1)) - options)


def claim(n: int) -> int:
    value = min(n, 1)
    seen: set[int] = set()
    for base in range(2, n + 1):
        if base not in seen:
            exponents = [e for e in range(1, n.bit_length()) if base**e <= n]
            seen.update([base**e for e in exponents])
            value ^= chain_value(frozenset(exponents))
    return value


def judge_input(n: int) -> str:
    return f"{n}\n"
