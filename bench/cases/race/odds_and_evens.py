"""Left takes an odd square from either pile, and Right an even cube or a single stone from both."""

from math import isqrt


def left(a, b):
    yield from ((a - k * k, b) for k in range(1, isqrt(a) + 1, 2))
    yield from ((a, b - k * k) for k in range(1, isqrt(b) + 1, 2))


def right(a, b):
    k = 2
    while k**3 <= max(a, b):
        if k**3 <= a:
            yield a - k**3, b
        if k**3 <= b:
            yield a, b - k**3
        k += 2
    if a and b:
        yield a - 1, b - 1
