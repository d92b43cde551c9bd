"""Take one or three counters from anywhere in a row, which may split it."""

from grundy import Sum


def moves(n):
    return [Sum(i, n - k - i) for k in (1, 3) for i in range(n - k + 1)] + [Sum(n // 3, n // 2)] * (n > 1)
