"""Subtract a digit of the number, other than 0."""


def moves(n):
    return [n - int(d) for d in str(n) if d != "0"]
