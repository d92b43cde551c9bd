"""Split a heap into two or more equal heaps, or take one stone and leave two heaps that differ by a square."""

from math import isqrt

from grundy import Sum


def moves(n):
    for size in range(1, isqrt(n) + 1):
        count, rest = divmod(n, size)
        if rest == 0 and n > 1:
            yield Sum(*[size] * (count % 2))
            if size > 1:
                yield Sum(*[count] * (size % 2))
    for root in range(isqrt(max(n - 1, 0)) + 1):
        small, odd = divmod(n - 1 - root**2, 2)
        if n and not odd:
            yield Sum(small, small + root**2)
