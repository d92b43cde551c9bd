"""Divide one of two numbers by a prime power, or both by a common prime."""

PRIMES = (2, 3, 5, 7, 11, 13, 17, 19)


def powers(n, p):
    power = p
    while n % power == 0:
        yield power
        power *= p


def moves(a, b):
    for p in PRIMES:
        yield from ((a // q, b) for q in powers(a, p))
        yield from ((a, b // q) for q in powers(b, p))
        if a % p == b % p == 0:
            yield a // p, b // p
