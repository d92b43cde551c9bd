"""Take from 1 to K cards off the top of the deck and score their faces, some of which are negative."""

from grundy import Gain

N = 1000
K = 200
cards = [(i * 7919 + i * i) % 2003 - 1001 for i in range(N)]


def moves(i):
    total = 0
    for j in range(i, min(i + K, N)):
        total += cards[j]
        yield Gain(total, j + 1)
