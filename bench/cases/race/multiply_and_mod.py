"""Double the number, triple it or add its last digit, modulo M. Whoever reaches a multiple of 1000 wins."""

from grundy import WIN

M = 1009


def moves(n):
    after = [2 * n % M, 3 * n % M, (n + n % 10) % M]
    return [WIN] if any(m % 1000 == 0 for m in after) else after
