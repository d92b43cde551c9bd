"""Nim with one more kind of move: cut a pile into two nonempty piles without taking anything.
Source: HDU 3032.
"""

from itertools import combinations_with_replacement

from grundy import Sum

VERDICTS = ("Alice", "Bob")


def start(piles):
    return Sum(*piles)


def moves(n):
    yield from range(n)
    for i in range(1, n // 2 + 1):
        yield Sum(i, n - i)


def cases(size):
    for count in (1, 2, 3):
        yield from combinations_with_replacement(range(1, size + 1), count)


def claim(piles):
    def sg(x):
        if x % 4 == 0:
            return x - 1
        elif x % 4 == 3:
            return x + 1
        return x

    ans = 0
    for x in piles:
        ans ^= sg(x)
    return ans
