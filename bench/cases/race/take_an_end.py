"""Take the card at either end of a row and score its face."""

from grundy import Gain


def face(i):
    return (i * i * 7919 + 13) % 1009


def start(n):
    return 0, n


def moves(lo, hi):
    if lo < hi:
        yield Gain(face(lo), (lo + 1, hi))
        yield Gain(face(hi - 1), (lo, hi - 1))
