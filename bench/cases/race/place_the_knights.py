"""Put a knight on a free cell that no other knight attacks."""

from itertools import product

JUMPS = [(a, b) for a, b in product((-2, -1, 1, 2), repeat=2) if abs(a) != abs(b)]


def start(rows, cols):
    return frozenset(product(range(rows), range(cols)))


def moves(free):
    for r, c in free:
        yield free.difference([(r, c)], ((r + a, c + b) for a, b in JUMPS))
