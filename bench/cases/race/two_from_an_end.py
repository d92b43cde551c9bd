"""Take one or two coins from either end of a row, and score them."""

from itertools import accumulate

from grundy import Gain

N = 10
COINS = [(7 * i * i + 3 * i) % 101 - 20 for i in range(N)]
BEFORE = [0, *accumulate(COINS)]


def worth(lo, hi):
    return BEFORE[hi] - BEFORE[lo]


def moves(lo, hi):
    for k in range(1, min(2, hi - lo) + 1):
        yield Gain(worth(lo, lo + k), (lo + k, hi))
        yield Gain(worth(hi - k, hi), (lo, hi - k))
