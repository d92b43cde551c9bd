"""Remove a leaf of a tree; removing vertex x wins."""

from itertools import product

from grundy import WIN


def start(n, x, edges):
    return frozenset(edges), x


def moves(edges, x):
    ends = [v for edge in edges for v in edge]
    if ends.count(x) <= 1:
        yield WIN
    for edge in edges:
        if any(v != x and ends.count(v) == 1 for v in edge):
            yield edges - {edge}, x


def cases(size):
    for n in range(1, size + 1):
        for parents in product(*[range(1, i + 1) for i in range(1, n)]):
            for x in range(1, n + 1):
                yield n, x, tuple((p, i + 2) for i, p in enumerate(parents))
