"""Mow two or five neighbouring cells of a strip, but never at its very end."""

from grundy import Sum


def moves(n):
    return {Sum(left, n - width - left) for width in (2, 5) for left in range(1, n - width)}
