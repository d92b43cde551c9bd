"""Replace a pile by two, each of whose sizes is a proper divisor of its own, and above 1."""

from itertools import combinations_with_replacement
from math import isqrt

from grundy import Sum


def proper_divisors(n):
    small = [d for d in range(2, isqrt(n) + 1) if n % d == 0]
    return sorted({*small, *(n // d for d in small)})


def moves(pile):
    return [Sum(a, b) for a, b in combinations_with_replacement(proper_divisors(pile), 2)]
