"""Move coins one step down; those that leave the first step are gone."""

from itertools import product


def moves(a):
    for i, x in enumerate(a):
        for k in range(1, x + 1):
            b = list(a)
            b[i] -= k
            if i:
                b[i - 1] += k
            yield tuple(b)


def cases(size):
    for n in range(1, 5):
        yield from product(range(size), repeat=n)
