"""Whoever holds the token decides who gets the next pie. The one who does not get it then holds the token."""

from grundy import Again, Gain

N = 10


def size(i):
    return (i * i * 31 + i * 17) % 1000 + 1


def moves(i):
    if i < N:
        return [Gain(size(i), i + 1), Gain(-size(i), Again(i + 1))]
    return []
