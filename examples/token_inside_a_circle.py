"""A token leaves the origin in steps of k right or up and must stay within distance d of it.
Whoever cannot move loses.
Source: Codeforces 1451D.
"""


def start(d, k):
    return 0, 0, d, k


def moves(x, y, d, k):
    inside = lambda p, q: p**2 + q**2 <= d**2
    if inside(x + k, y):
        yield x + k, y, d, k
    if inside(x, y + k):
        yield x, y + k, d, k


def cases(size):
    return [(d, k) for d in range(1, size + 1) for k in range(1, d + 1)]


def claim(d, k):
    from math import isqrt

    z = isqrt(d * d // (2 * k * k))
    return (z * z + (z + 1) ** 2) * k * k <= d * d
