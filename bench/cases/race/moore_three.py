"""Of three heaps, make one or two smaller by any amounts."""

import itertools


def moves(a, b, c):
    for x in range(a):
        yield x, b, c
    for y in range(b):
        yield a, y, c
    for z in range(c):
        yield a, b, z
    for x, y in itertools.product(range(a), range(b)):
        yield x, y, c
    for x, z in itertools.product(range(a), range(c)):
        yield x, b, z
    for y, z in itertools.product(range(b), range(c)):
        yield a, y, z
