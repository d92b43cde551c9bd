"""Divide one of three numbers by two, three, five or seven, rounding down. The numbers are kept in order."""


def start(a, b, c):
    return tuple(sorted([a, b, c]))


def moves(numbers):
    for i, number in enumerate(numbers):
        if number > 0:
            for divisor in [2, 3, 5, 7]:
                yield tuple(sorted(numbers[:i] + (number // divisor,) + numbers[i + 1 :]))
