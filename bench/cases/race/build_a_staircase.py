"""Split a pile into two or more piles whose sizes are consecutive numbers."""

from itertools import count, takewhile

from grundy import Sum


def moves(n):
    for k in takewhile(lambda k: k * (k + 1) // 2 <= n, count(2)):
        least, spare = divmod(n - k * (k - 1) // 2, k)
        if spare == 0:
            yield Sum(*range(least, least + k))
