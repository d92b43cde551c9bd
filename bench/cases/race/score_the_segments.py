"""Take any number of cards from either end of a row, and score the least of them."""

from grundy import Gain

N = 10
CARDS = [(i * i * 41 + 9 * i) % 1009 for i in range(N)]


def moves(lo, hi):
    least = float("inf")
    for i in range(lo, hi):
        least = min(least, CARDS[i])
        yield Gain(least, (i + 1, hi))
    least = float("inf")
    for i in reversed(range(lo, hi)):
        least = min(least, CARDS[i])
        yield Gain(least, (lo, i))
