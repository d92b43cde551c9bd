"""Draw up to two hundred cards from the top. You score the best of them, less a point for each that you drew."""

from itertools import accumulate

from grundy import Gain

N = 100
DECK = [(i * i * 7 + 3 * i) % 1009 for i in range(N)]


def moves(top):
    for drawn, best in enumerate(accumulate(DECK[top : top + 200], max), start=1):
        yield Gain(best - drawn, top + drawn)
