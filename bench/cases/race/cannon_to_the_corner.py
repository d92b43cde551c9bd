"""A cannon rolls left, up or along the diagonal, by an odd number of cells on the diagonal."""


def on_board(x, y):
    return x >= 0 and y >= 0


def roll(x, y, dx, dy, stride):
    x, y = x + dx, y + dy
    while on_board(x, y):
        yield x, y
        x, y = x + stride * dx, y + stride * dy


def moves(x, y):
    return [*roll(x, y, -1, 0, 1), *roll(x, y, 0, -1, 1), *roll(x, y, -1, -1, 2)]
