"""Divide the number by one of its prime factors, or subtract that factor from it."""


def prime_factors(n):
    found, p = [], 2
    while p * p <= n:
        if n % p == 0:
            found.append(p)
            while n % p == 0:
                n //= p
        p += 1
    return found + [n] if n > 1 else found


def moves(n):
    for p in prime_factors(n):
        yield n // p
        yield n - p
