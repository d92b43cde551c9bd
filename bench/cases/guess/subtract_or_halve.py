"""Subtract one, or halve, rounding down."""


def moves(n):
    return [n - 1, n // 2] if n else []
