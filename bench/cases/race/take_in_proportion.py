"""Take any number from one pile, as many from both, or twice as many from one as from the other."""

RATIOS = [(1, 0), (0, 1), (1, 1), (1, 2), (2, 1)]


def moves(a, b):
    for p, q in RATIOS:
        x, y = a - p, b - q
        while x >= 0 and y >= 0:
            yield x, y
            x, y = x - p, y - q
