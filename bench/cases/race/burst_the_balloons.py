"""Burst a balloon, and score the product of its number and those of its neighbours, modulo a hundred."""

from grundy import Gain


def start(n):
    return tuple((i * i + 3 * i) % 17 + 2 for i in range(n))


def moves(balloons):
    padded = (1, *balloons, 1)
    return [
        Gain(a * b * c % 100, balloons[:i] + balloons[i + 1 :])
        for i, (a, b, c) in enumerate(zip(padded, padded[1:], padded[2:]))
    ]
