"""Play any card of your hand on the pile. You score how far it is above the last card, or lose a point if it is below."""

from dataclasses import dataclass

from grundy import Gain


@dataclass(frozen=True)
class Table:
    mine: frozenset
    yours: frozenset
    top: int = 0

    def after(self, card):
        return Table(self.yours, self.mine - {card}, card)


def start(cards):
    deck = sorted(range(1, 2 * cards + 1), key=lambda card: card * 7 % 23)
    return Table(frozenset(deck[::2]), frozenset(deck[1::2]))


def moves(table):
    return [Gain(max(card - table.top, -1), table.after(card)) for card in table.mine]
