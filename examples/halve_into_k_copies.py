"""Take one from a pile, or trade a pile of even size 2x for k piles of size x. Whoever cannot move loses.
Source: Codeforces 603C.
"""

from grundy import Sum


def start(k, a):
    return Sum(*((x, k) for x in a))


def moves(x, k):
    if x == 0:
        return
    yield x - 1, k
    if not x & 1:
        yield Sum(*[(x >> 1, k)] * k)


def cases(size):
    for x in range(1, size + 1):
        for k in range(1, 7):
            yield k, (x,)
            for y in range(1, min(x, 6) + 1):
                yield k, (y, x)


def claim(k, a):
    def value(x):
        if k % 2 == 0:
            return x if x <= 2 else 1 - x % 2
        if x <= 4:
            return (0, 1, 0, 1, 2)[x]
        if x % 2:
            return 0
        return 2 if value(x // 2) == 1 else 1

    g = 0
    for x in a:
        g ^= value(x)
    return g
