"""Step on a torus by a king's move up or right, or jump to the mirror cell. Whoever faces a pit has lost."""

SIZE = 20


def is_pit(x, y):
    return (x * x + 3 * y) % 17 == 0


def moves(x, y):
    if is_pit(x, y):
        return []
    return [((x + 1) % SIZE, y), (x, (y + 1) % SIZE), ((x + 1) % SIZE, (y + 1) % SIZE), (y, SIZE - 1 - x)]
