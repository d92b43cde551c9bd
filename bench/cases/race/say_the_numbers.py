"""Say an unused number up to n. Whoever makes three in arithmetic progression among those said loses."""

from itertools import combinations


def start(n):
    return n, ()


def is_safe(said, number):
    return not any(number in (2 * b - a, 2 * a - b) or a + b == 2 * number for a, b in combinations(said, 2))


def moves(n, said):
    return [(n, tuple(sorted((*said, x)))) for x in range(1, n + 1) if x not in said and is_safe(said, x)]
