"""Beat the last card with a higher one, or pass, after which the other leads. Whoever first has no cards wins."""

from bisect import bisect_right

from grundy import WIN


def start(count):
    hands = [
        tuple(sorted((i * i * (5 + player) + 3 * i + player) % 19 + 1 for i in range(count)))
        for player in (0, 1)
    ]
    return hands[0], hands[1], 0


def moves(mine, yours, top):
    if top:
        yield yours, mine, 0
    for i in range(bisect_right(mine, top), len(mine)):
        rest = mine[:i] + mine[i + 1 :]
        yield (yours, rest, mine[i]) if rest else WIN
