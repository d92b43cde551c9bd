"""One takes papers from the left and the other from the right: as many as were last taken, or one more."""

from itertools import accumulate

from grundy import Gain

INCOME = [i * i % 201 - 100 for i in range(10000)]
PREFIX = [0, *accumulate(INCOME)]


def start(n):
    return 0, n, 1, True


def moves(lo, hi, last, from_left):
    for k in (last, last + 1):
        if hi - lo < k:
            break
        if from_left:
            yield Gain(PREFIX[lo + k] - PREFIX[lo], (lo + k, hi, k, False))
        else:
            yield Gain(PREFIX[hi] - PREFIX[hi - k], (lo, hi - k, k, True))
