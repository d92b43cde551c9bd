"""Subtract the largest digit of the number, its smallest that is not zero, or the sum of its digits."""


def digits(n):
    while n:
        n, digit = divmod(n, 10)
        yield digit


def moves(n):
    used = [digit for digit in digits(n) if digit]
    return [n - pick(used) for pick in (max, min, sum)] if used else []
