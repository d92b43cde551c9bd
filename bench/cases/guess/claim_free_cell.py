"""Claim a cell whose row and column hold no claimed cell."""

from itertools import product


def moves(g):
    for i, row in enumerate(g):
        for j in range(len(row)):
            if not any(row) and not any(other[j] for other in g):
                yield (*g[:i], (*row[:j], 1, *row[j + 1 :]), *g[i + 1 :])


def cases(size):
    for n, m in product(range(1, 5), repeat=2):
        if n * m <= size:
            yield from product(product((0, 1), repeat=m), repeat=n)
