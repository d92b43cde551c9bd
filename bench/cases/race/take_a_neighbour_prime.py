"""Take a number of stones that is one less than a prime, and at most a hundredth of the pile or ten."""

from bisect import bisect_right

TOP = 10000
TAKES = [p - 1 for p in range(2, TOP) if all(p % d for d in range(2, int(p**0.5) + 1))]


def moves(n):
    most = min(n, max(10, n // 100))
    return [n - take for take in TAKES[: bisect_right(TAKES, most)]]
