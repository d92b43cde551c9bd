"""One pile; remove a positive perfect square number of stones. Whoever cannot move loses.
Source: LeetCode 1510; OEIS A014586.
"""

from math import isqrt

moves = lambda n: (n - k**2 for k in range(1, isqrt(n) + 1))


def cases(size):
    return range(size + 1)
