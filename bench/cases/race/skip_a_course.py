"""Eat a dish from either end of the table. Each diner may twice have the other go first instead."""

from grundy import Gain

N = 12
TASTE = tuple((i * i * 29 + i * 3) % 201 - 60 for i in range(N))


def moves(first, end, my_skips, your_skips):
    if first == end:
        return
    options = {"left": (TASTE[first], first + 1, end), "right": (TASTE[end - 1], first, end - 1)}
    for taste, *rest in options.values():
        yield Gain(taste, (*rest, your_skips, my_skips))
    if my_skips:
        yield first, end, your_skips, my_skips - 1
