"""Lift an even number of stones from a heap; half go on the other heap and half are thrown away."""


def moves(x, y):
    return [(x - 2 * i, y + i) for i in range(1, x // 2 + 1)] + [
        (x + i, y - 2 * i) for i in range(1, y // 2 + 1)
    ]
