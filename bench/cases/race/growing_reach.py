"""Take the next x piles for 1 <= x <= 2m and score them; m becomes max(m, x)."""

from grundy import Gain


def start(n):
    return n, 0, 1


def moves(n, i, m):
    total = 0
    for x in range(1, min(2 * m, n - i) + 1):
        total += (i + x) * 37 % 101
        yield Gain(total, (n, i + x, max(m, x)))
