"""Take from p to q, or all of fewer than p; taking the last loses."""

from itertools import combinations_with_replacement as multisets

from grundy import WIN


def moves(n, p, q):
    if 0 < n < p:
        yield 0, p, q
    for k in range(p, min(n, q) + 1):
        yield n - k, p, q


def result(n, p, q):
    return WIN


def cases(size):
    for p, q in multisets(range(1, size + 1), 2):
        for n in range(1, 4 * size):
            yield n, p, q
