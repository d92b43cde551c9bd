"""Split a pile into two piles, of which at least one is odd, or remove a pile that is a square."""

from math import isqrt

from grundy import Sum


def moves(n):
    result = [Sum(a, n - a) for a in range(1, n // 2 + 1) if a % 2 or (n - a) % 2]
    if n and isqrt(n) ** 2 == n:
        result.append(0)
    return result
