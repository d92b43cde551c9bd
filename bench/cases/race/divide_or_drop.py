"""Take a stone, or keep one of p equal shares for a prime p. Whoever takes the last stone loses."""

from grundy import WIN


def prime_factors(n):
    p = 2
    while p * p <= n:
        if n % p == 0:
            yield p
            while n % p == 0:
                n //= p
        p += 1
    if n > 1:
        yield n


def moves(n):
    if n:
        yield from (n // p for p in prime_factors(n))
        yield n - 1


def result(n):
    return WIN
