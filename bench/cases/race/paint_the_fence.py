"""Paint a plank of a bare stretch red or blue, unlike any painted neighbour. The ends of a stretch have colours."""

from grundy import Sum


def start(n):
    return n, "-", "-"


def moves(n, before, after):
    for i in range(n):
        for colour in "RB":
            if (i == 0 and colour == before) or (i == n - 1 and colour == after):
                continue
            yield Sum((i, before, colour), (n - 1 - i, colour, after))
