"""Divide by an odd divisor above 1, or subtract one; facing 1 loses."""


def moves(n):
    if n > 1:
        yield n - 1
        yield from (n // d for d in range(3, n + 1, 2) if n % d == 0)


def cases(size):
    return range(1, size + 1)
