"""Square a counter, triple it or add seven, modulo a prime. Whoever makes it a multiple of a thousand wins."""

from grundy import WIN

MOD = 10007


def moves(x):
    results = [x * x % MOD, 3 * x % MOD, (x + 7) % MOD]
    return [WIN if y % 1000 == 0 else y for y in results]
