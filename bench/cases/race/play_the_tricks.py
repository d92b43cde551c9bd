"""Lead any card, or follow with any. The higher card takes the trick for a point, and leads to the next."""

from grundy import Again, Gain


def start(size):
    deck = sorted(range(2 * size), key=lambda card: card * card * 7 % 23)
    return frozenset(deck[::2]), frozenset(deck[1::2]), None


def moves(mine, yours, led):
    for card in mine:
        rest = mine - {card}
        if led is None:
            yield yours, rest, card
        elif card > led:
            yield Gain(1, Again((rest, yours, None)))
        else:
            yield Gain(-1, (yours, rest, None))
