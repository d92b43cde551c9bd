"""Split a row of stones in two. The mover scores the lighter side, and play goes on with it."""

from itertools import accumulate

from grundy import Gain

N = 10
BEFORE = [0, *accumulate((i * i * 13 + 5) % 97 + 1 for i in range(N))]


def moves(lo, hi):
    for mid in range(lo + 1, hi):
        left, right = BEFORE[mid] - BEFORE[lo], BEFORE[hi] - BEFORE[mid]
        if left <= right:
            yield Gain(left, (lo, mid))
        if right <= left:
            yield Gain(right, (mid, hi))
