"""Divide one of some numbers by a prime power, or both by a common prime."""


def factors(n):
    found, p = {}, 2
    while p * p <= n:
        while n % p == 0:
            found[p] = found.get(p, 0) + 1
            n //= p
        p += 1
    if n > 1:
        found[n] = 1
    return found


def moves(pair):
    a, b = pair
    for p, times in factors(a).items():
        yield from ((a // p**k, b) for k in range(1, times + 1))
        if b % p == 0:
            yield a // p, b // p
    for p, times in factors(b).items():
        yield from ((a, b // p**k) for k in range(1, times + 1))
