"""Step round a ring of n cells, or stay; stepping onto the other player wins."""

from grundy import WIN


def moves(n, gap):
    for step in (-1, 0, 1):
        yield WIN if (gap + step) % n == 0 else (n, (gap + step) % n)


def cases(size):
    return [(n, gap) for n in range(2, size + 2) for gap in range(1, n)]
