"""Discard the stone at either end of the row and score the weight of all that remain."""

from itertools import accumulate

from grundy import Gain

stones = [(i * i * 13 + i * 101) % 997 + 1 for i in range(15000)]
prefix = [0] + list(accumulate(stones))


def start(n):
    return (0, n - 1)


def moves(i, j):
    if i >= j:
        return
    yield Gain(prefix[j + 1] - prefix[i + 1], (i + 1, j))
    yield Gain(prefix[j] - prefix[i], (i, j - 1))
