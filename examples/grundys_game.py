"""Split any one heap into two nonempty heaps of unequal size. Whoever cannot move loses.
Source: CSES 2207; OEIS A002188.
"""

from grundy import Sum

VERDICTS = ("first", "second")


def moves(n):
    for a in range(1, n):
        if a < n - a:
            yield Sum(a, n - a)


def cases(size):
    return range(size + 1)
