"""Knock down one pin, or two that stand side by side, and score what is written on them."""

from grundy import Gain

WORTH = [(i * 13 + 5) % 17 - 7 for i in range(30)]


def start(n):
    return (True,) * n


def moves(standing):
    pins = list(standing)
    for i in range(len(pins)):
        if pins[i]:
            pins[i] = False
            yield Gain(WORTH[i], tuple(pins))
            if i + 1 < len(pins) and pins[i + 1]:
                pins[i + 1] = False
                yield Gain(WORTH[i] + WORTH[i + 1], tuple(pins))
                pins[i + 1] = True
            pins[i] = True
