"""Divide one of three numbers by two, three or five, rounding down, while it is not the smallest."""


def moves(a, b, c):
    numbers = (a, b, c)
    least = min(numbers)
    for i, x in enumerate(numbers):
        if x > least:
            for d in (2, 3, 5):
                yield tuple(sorted(numbers[:i] + (x // d,) + numbers[i + 1 :]))
