"""Take away a number that two neighbouring digits of the heap spell, or its last digit."""

from itertools import pairwise


def moves(n):
    digits = [int(d) for d in str(n)]
    takes = [10 * high + low for high, low in pairwise(digits)] + digits[-1:]
    return {n - take for take in takes if take}
