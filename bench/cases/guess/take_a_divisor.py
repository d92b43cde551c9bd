"""Take a divisor of the pile."""


def moves(n):
    return [n - d for d in range(1, n + 1) if n % d == 0]
