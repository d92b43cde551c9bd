"""Knock down one pin or two neighbours. Whoever knocks down the last pin loses.
Source: Winning Ways, chapter 13.
"""

import grundy


def start(a, b):
    return grundy.Sum(a, b)


def moves(n):
    for k in 1, 2:
        for i in range(n - k + 1):
            yield grundy.Sum(*filter(None, (i, n - k - i)))


def result(n):
    return grundy.WIN


def cases(size):
    return ((a, total - a) for total in range(size + 1) for a in range(total // 2 + 1))
