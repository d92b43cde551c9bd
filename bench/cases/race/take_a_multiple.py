"""Take a multiple of the smaller pile from the larger, or one stone from either."""


def moves(a, b):
    if a > b:
        a, b = b, a
    if a == 0:
        return
    yield a - 1, b
    yield min(a, b - 1), max(a, b - 1)
    while b >= a:
        b -= a
        yield min(a, b), max(a, b)
