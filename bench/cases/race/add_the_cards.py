"""Add a card of the other's hand to one of yours, modulo five. Neither may be 0, and a hand of noughts wins."""

from grundy import WIN


def start(mine, yours):
    return tuple(sorted(mine)), tuple(sorted(yours))


def moves(mine, yours):
    for a in set(mine) - {0}:
        for b in set(yours) - {0}:
            hand = list(mine)
            hand[hand.index(a)] = (a + b) % 5
            yield (yours, tuple(sorted(hand))) if any(hand) else WIN
