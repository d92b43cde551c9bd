"""Play a card of your hand that shares a suit or a rank with the last, or is one rank away. With none, you lose."""

from collections import namedtuple

Card = namedtuple("Card", "rank suit")
CARDS = 5
DECK = [Card(i * 5 % 9, "SHDC"[i * 7 // 3 % 4]) for i in range(36)]


def start(_):
    return frozenset(DECK[:CARDS]), frozenset(DECK[CARDS : 2 * CARDS]), None


def moves(mine, yours, last):
    for card in mine:
        if last is None or card.suit == last.suit or abs(card.rank - last.rank) <= 1:
            yield yours, mine - {card}, card
