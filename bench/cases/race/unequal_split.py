"""Grundy's game: split a pile into two of different sizes."""

from grundy import Sum


def moves(n):
    for a in range(1, (n + 1) // 2):
        yield Sum(a, n - a)
