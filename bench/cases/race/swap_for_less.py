"""Lay a card from your hand on the table, and take back a smaller one from there if you like."""


def moves(mine, yours, table):
    for i, card in enumerate(mine):
        hand = mine[:i] + mine[i + 1 :]
        laid = tuple(sorted(table + (card,)))
        yield yours, hand, laid
        for j, other in enumerate(laid):
            if other < card:
                yield yours, tuple(sorted(hand + (other,))), laid[:j] + laid[j + 1 :]
