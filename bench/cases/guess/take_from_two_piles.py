"""Take one stone from each of two of three piles."""


def moves(a, b, c):
    for x, y, z in ((a - 1, b - 1, c), (a - 1, b, c - 1), (a, b - 1, c - 1)):
        if min(x, y, z) >= 0:
            yield x, y, z
