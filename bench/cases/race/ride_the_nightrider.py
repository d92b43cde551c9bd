"""A piece repeats a knight's leap as often as it likes, towards the corner of the board."""


def leaps(x, y, dx, dy):
    while x >= dx and y >= dy:
        x, y = x - dx, y - dy
        yield x, y


def moves(x, y):
    yield from leaps(x, y, 1, 2)
    yield from leaps(x, y, 2, 1)
    if x > 0:
        yield x - 1, y
