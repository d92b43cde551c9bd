"""At each stall in turn, buy its prize at its price, or pay one coin to pass it on, or let it go."""

from grundy import Gain

STALLS = 5
PRICE = [i * 37 % 90 + 10 for i in range(STALLS)]
PRIZE = [i * i % 23 + 1 for i in range(STALLS)]


def moves(stall, purse, theirs):
    if stall == STALLS:
        return
    if purse >= PRICE[stall]:
        yield Gain(PRIZE[stall], (stall + 1, theirs, purse - PRICE[stall]))
    if purse:
        yield Gain(0, (stall, theirs, purse - 1))
    yield Gain(0, (stall + 1, theirs, purse))
