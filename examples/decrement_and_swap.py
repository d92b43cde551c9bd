"""Lower the front element by one, then exchange it with any other element. Facing a zero in front loses.
Source: Codeforces 1747C.
"""

from itertools import product


def moves(a):
    if a[0] == 0:
        return
    for i in range(1, len(a)):
        b = list(a)
        b[0] -= 1
        b[0], b[i] = b[i], b[0]
        yield tuple(b)


def cases(size):
    for n in (2, 3, 4):
        yield from product(range(1, size + 1), repeat=n)


def claim(a):
    return a[0] > min(a)
