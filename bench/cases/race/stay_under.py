"""Turn over a card, of which there are some of each value from 1 to 7. The total must not pass a limit."""

COPIES = 4
LIMIT = 31


def start(_):
    return (COPIES,) * 7


def moves(left):
    total = sum(value * (COPIES - count) for value, count in enumerate(left, 1))
    for value, count in enumerate(left, 1):
        if count > 0 and total + value <= LIMIT:
            rest = list(left)
            rest[value - 1] -= 1
            yield tuple(rest)
