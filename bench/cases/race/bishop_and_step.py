"""A piece slides down a diagonal, slides up the other while it nears the wall, or steps down."""


def moves(x, y):
    diagonal = [(x - k, y - k) for k in range(1, min(x, y) + 1)]
    other = [(x - k, y + k) for k in range(1, x + 1) if y + k <= 900]
    step = [(x, y - 1)] if y else []
    return diagonal + other + step
