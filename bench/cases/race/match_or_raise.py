"""One player takes papers from the left and the other from the right: as many as were last taken, or one more."""

from grundy import Gain

N = 20
INCOME = [(i * i * 37 + 11 * i) % 2001 - 1000 for i in range(N)]


def moves(lo, hi, last, from_left):
    for k in (last, last + 1):
        if k > hi - lo:
            continue
        if from_left:
            yield Gain(sum(INCOME[lo : lo + k]), (lo + k, hi, k, False))
        else:
            yield Gain(sum(INCOME[hi - k : hi]), (lo, hi - k, k, True))
