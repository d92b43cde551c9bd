"""Take a number that still has a proper divisor on the table, and score it. Its divisors are thrown away."""

from grundy import Gain


def start(n):
    return tuple(range(1, n + 1))


def moves(table):
    for number in table:
        rest = tuple(other for other in table if number % other)
        if len(rest) < len(table) - 1:
            yield Gain(number, rest)
