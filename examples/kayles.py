"""A row of n pins; knock down one pin or two neighbouring pins, which may break the row in two.
Source: Guy and Smith, The G-values of various games (1956); OEIS A002186.
"""

from grundy import Sum


def moves(n):
    return [Sum(i, n - k - i) for k in (1, 2) for i in range(n - k + 1)]


def cases(size):
    return range(size + 1)


def claim(n):
    odd_ones = {0: 0, 3: 3, 6: 3, 9: 4, 11: 6, 15: 7, 18: 3, 21: 4, 22: 6, 28: 5, 34: 6, 39: 3, 57: 4, 70: 6}
    period = [4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7]
    return odd_ones.get(n, period[n % 12])
