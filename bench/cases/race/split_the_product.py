"""Write a number as a product of two factors above 1, and play on in both; or replace it by a proper divisor."""

from functools import cache

from grundy import Sum


@cache
def divisors(n):
    found = [1]
    for p in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31):
        power, more = 1, []
        while n % (power * p) == 0:
            power *= p
            more += [d * power for d in found]
        found += more
    return sorted(found)


def moves(n):
    for d in divisors(n)[:-1]:
        yield d
        if 1 < d <= n // d:
            yield Sum(d, n // d)
