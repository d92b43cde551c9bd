"""Take one to six coins. Whoever takes more than three owes the difference to the bank, which lends the two of them twenty."""

from grundy import Gain

CREDIT = 20


def moves(coins, debt):
    for taken in range(1, min(coins, 6) + 1):
        owed = max(0, debt + taken - 3)
        if owed <= CREDIT:
            yield Gain(taken, (coins - taken, owed))
