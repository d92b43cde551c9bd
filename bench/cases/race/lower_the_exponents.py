"""A number is given by its exponents. Divide it by a prime, or by the product of a run of its primes."""


def moves(exponents):
    for first in range(len(exponents)):
        after = list(exponents)
        for last in range(first, len(exponents)):
            if after[last] == 0:
                break
            after[last] -= 1
            yield tuple(after)
