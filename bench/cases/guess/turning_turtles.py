"""Turn a head over, and perhaps one coin to its left."""

from itertools import product


def moves(coins):
    for i, c in enumerate(coins):
        if c:
            for j in range(i + 1):
                yield tuple(x ^ (k in (i, j)) for k, x in enumerate(coins))


def cases(size):
    for n in range(1, size + 1):
        yield from product((0, 1), repeat=n)
