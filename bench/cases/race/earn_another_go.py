"""Take one to four stones from either of two piles. Whoever leaves a multiple of seven in all moves again."""

from grundy import Again


def moves(a, b):
    for k in range(1, 5):
        for after in (a - k, b), (a, b - k):
            if min(after) >= 0:
                yield Again(after) if sum(after) % 7 == 0 else after
