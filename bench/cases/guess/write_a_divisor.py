"""Replace the number by a divisor other than 1 and itself; having no move wins."""

from grundy import WIN


def moves(n):
    return [d for d in range(2, n) if n % d == 0]


def result(n):
    return WIN


def cases(size):
    return range(1, size + 1)
