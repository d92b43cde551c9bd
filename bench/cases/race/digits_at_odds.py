"""Subtract the sum of the digits, the largest digit, or the number of digits."""


def moves(n):
    if n == 0:
        return []
    digits = [int(d) for d in str(n)]
    return [n - k for k in (sum(digits), max(digits), len(digits))]
