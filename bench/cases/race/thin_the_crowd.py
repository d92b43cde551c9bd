"""Send away the count of a crowd's divisors, or the count of its prime factors, or half of it."""

from functools import lru_cache


@lru_cache(maxsize=None)  # noqa: UP033
def exponents(n):
    found, p = [], 2
    while p * p <= n:
        count = 0
        while n % p == 0:
            n //= p
            count += 1
        if count:
            found.append(count)
        p += 1
    return (*found, 1) if n > 1 else tuple(found)


def moves(n):
    if n < 2:
        return set()
    divisors = 1
    for e in exponents(n):
        divisors *= e + 1
    return {n - divisors, n - sum(exponents(n)), n // 2}
