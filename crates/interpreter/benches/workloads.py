"""Work in the style of rule files. Each function without parameters is one workload, and returns a checksum."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, reduce
from itertools import combinations_with_replacement, product
from operator import xor


def arithmetic() -> int:
    total = 0
    for n in range(1, 8000):
        while n != 1:
            n = n // 2 if n % 2 == 0 else 3 * n + 1
            total += n & 7
    return total


def fibonacci(n: int) -> int:
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def recursion() -> int:
    return fibonacci(28)


def cached_search() -> int:
    @cache
    def wins(a: int, b: int) -> bool:
        return any(not wins(a - k, b) for k in range(1, a + 1)) or any(
            not wins(a, b - k) for k in range(1, b + 1)
        )

    return sum(wins(a, b) for a in range(100) for b in range(100))


def tuples() -> int:
    seen = set()
    for piles in combinations_with_replacement(range(11), 5):
        for i, pile in enumerate(piles):
            for rest in range(pile):
                seen.add(tuple(sorted(piles[:i] + (rest,) + piles[i + 1 :])))
    return len(seen)


def tables() -> int:
    values = [0] * 1200
    for n in range(1, len(values)):
        options = {values[i] ^ values[n - i] for i in range(1, (n + 1) // 2)}
        while values[n] in options:
            values[n] += 1
    return sum(values)


def partitions(n: int, most: int) -> Iterator[list[int]]:
    if n == 0:
        yield []
    for first in range(1, min(n, most) + 1):
        for rest in partitions(n - first, first):
            yield [first, *rest]


def generators() -> int:
    return sum(reduce(xor, parts) for parts in partitions(34, 34))


def strings() -> int:
    total = 0
    for letters in product("xo.", repeat=9):
        row = "".join(letters)
        for i in range(len(row) - 1):
            if row[i] == "x" and row[i + 1] == ".":
                total += (row[:i] + ".x" + row[i + 2 :]).count("xo")
    return total


def containers() -> int:
    total = 0
    for piles in product(range(5), repeat=6):
        counts, after = Counter(piles), list(piles)
        after.remove(max(after))
        after.append(min(counts.values()))
        total += len(frozenset(after) - {0}) + sum(size * count for size, count in counts.items())
    return total
