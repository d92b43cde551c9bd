"""Merge the first two or more stones of a row into one, and score their total."""

from itertools import accumulate

from grundy import Gain

N = 10
stones = [(i * i * 17 + i) % 201 - 100 for i in range(N)]
prefix = list(accumulate(stones))


def moves(merged):
    for end, total in enumerate(prefix[merged:], merged + 1):
        yield Gain(total, end)
