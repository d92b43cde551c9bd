"""Take a power of three or of four stones, and at most half of them unless one is left."""


def powers(base, limit):
    power = 1
    while power <= limit:
        yield power
        power *= base


def moves(n):
    limit = max(n // 2, n == 1)
    for base in 3, 4:
        yield from (n - power for power in powers(base, limit))
