"""Every pile has its own k; from a pile now holding x stones, a move takes from 1 to x // k.
Whoever cannot move loses.
Source: AtCoder ARC091F.
"""

from grundy import Sum


def start(piles):
    return Sum(*piles)


def moves(x, k):
    return [(y, k) for y in range(x - x // k, x)]


def cases(size):
    for x in range(1, size + 1):
        for k in range(1, x + 2):
            yield ((x, k),)
            if x <= 12:
                yield ((x, k), (x + 3, 2))


def claim(piles):
    g = 0
    for x, k in piles:
        while x % k:
            x -= x // k + 1 if x > k else x
        g ^= x // k
    return g
