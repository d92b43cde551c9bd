"""Add a prime factor to the number, or double it, without passing N."""

N = 100
LEAST = list(range(N + 1))
for p in range(2, int(N**0.5) + 1):
    if LEAST[p] == p:
        for multiple in range(p * p, N + 1, p):
            LEAST[multiple] = min(LEAST[multiple], p)


def prime_factors(n):
    while n > 1:
        yield LEAST[n]
        n //= LEAST[n]


def moves(n):
    return [m for m in [n + p for p in set(prime_factors(n))] + [2 * n] if m <= N]
