"""Break a heap into three heaps, none of them empty."""

from grundy import Sum


def moves(n):
    return (Sum(a, b, n - a - b) for a in range(1, n // 3 + 1) for b in range(a, (n - a) // 2 + 1))
