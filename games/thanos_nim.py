"""Take at least one stone from each of exactly half of the piles. Whoever cannot move loses.

Source: Codeforces 1147C.
"""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, product

VERDICTS = "Alice", "Bob"


def moves(piles: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    for chosen in combinations(range(len(piles)), len(piles) // 2):
        for kept in product(*[range(piles[i]) for i in chosen]):
            after = list(piles)
            for i, stones in zip(chosen, kept):
                after[i] = stones
            yield tuple(sorted(after))


def cases(size: int) -> Iterator[tuple[int, ...]]:
    for n in range(2, size + 2, 2):
        yield from combinations_with_replacement(range(1, size + 1), n)


def claim(piles: tuple[int, ...]) -> bool:
    return piles.count(min(piles)) <= len(piles) // 2


def judge_input(piles: tuple[int, ...]) -> str:
    return f"{len(piles)}\n{' '.join(map(str, piles))}\n"
