"""Draw one free side in a row of boxes. Closing a box scores it, and the same player draws again."""

from grundy import Again, Gain


def start(n):
    return n, 0


def moves(n, drawn):
    boxes = [0b1111 << 3 * i for i in range(n)]
    for side in range(3 * n + 1):
        after = drawn | 1 << side
        if after != drawn:
            closed = sum(after & box == box != drawn & box for box in boxes)
            yield Gain(closed, Again((n, after))) if closed else (n, after)


def cases(size):
    return range(1, size + 1)
