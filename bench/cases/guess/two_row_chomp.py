"""Chomp on two rows."""


def moves(a, b):
    for x in range(1, a):
        yield x, min(b, x)
    for y in range(b):
        yield a, y


def cases(size):
    return [(a, b) for a in range(1, size + 1) for b in range(a + 1)]
