"""Cut a strip of numbers anywhere. The mover scores the xor of the part that is thrown away."""

from itertools import accumulate
from operator import xor

from grundy import Gain

N = 10
PREFIX = list(accumulate((i * i * 29 % 251 for i in range(N)), xor, initial=0))


def moves(lo, hi):
    for cut in range(lo + 1, hi):
        yield Gain(PREFIX[cut] ^ PREFIX[lo], (cut, hi))
        yield Gain(PREFIX[hi] ^ PREFIX[cut], (lo, cut))
