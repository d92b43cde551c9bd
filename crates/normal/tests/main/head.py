# ruff: noqa: F401 - the hooks that the tests append use these names.
import itertools as it
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from heapq import heapify, heappush, merge
from itertools import chain, count, filterfalse, product, repeat, starmap, takewhile

from grundy import Sum

STEPS = [(1, 0), (0, 2), (1, 1)]
ROW = [1, 2, 3]
LOG: list[int] = []
joined = chain


def splits(total: int) -> list[tuple[int, int]]:
    return [(i, total - i) for i in range(total + 1)]


def down(n: int, by: int = 1) -> Iterator[int]:
    if n > 4:
        return
    for k in range(n):
        if k * by > 2:
            return
        yield n - k * by


def below(n: int) -> list[int]:
    found = []
    if n == 1:
        return [7]
    for k in range(n):
        found.append(k)
        if k == 1:
            found += [k, 0]
    return found


def perhaps(n: int) -> list[int] | None:
    if n > 1:
        return [n - 1, n - 2]
    return None


def halves(n: int) -> Iterator[int]:
    if n > 0:
        yield n
        yield from halves(n // 2)


@cache
def remembered(n: int) -> list[int]:
    return list(range(n))


def same(items: Iterable[int]) -> Iterable[int]:
    return items


def total(row: list[int]) -> int:
    return sum(row)


def bump(row: list[int]) -> int:
    row[0] += 1
    return row[0]


def logged(n: int) -> int:
    LOG.append(n)
    return len(LOG) % 3


def reused(n: int) -> Iterator[list[int]]:
    row = [0]
    for k in range(n):
        row[0] = k
        yield row


PAIRS = {(0, 1), (1, 1), (2, 0)}


def is_inside(x: int, y: int) -> bool:
    return -2 <= x < 7 and y > -9


def slide(x: int, by: int) -> Iterator[int]:
    while True:
        x -= by
        if x not in range(-3, 8):
            return
        yield x


def offer(found: list[int], n: int) -> None:
    if n < 0:
        return
    n += 1
    found.append(n)


def taker(takes: list[int], least: int) -> Callable[[int], list[int]]:
    def take(n: int) -> list[int]:
        return [n - k for k in takes if n - k >= least]

    return take


take_few, take_more = taker([1], 0), taker(ROW, -1)
