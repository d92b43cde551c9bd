"""The board starts with n ones; a move replaces two or more equal numbers by their total. No move wins.
Source: Codeforces 1841A.
"""

from collections import Counter

from grundy import WIN


def start(n):
    return (1,) * n


def moves(a):
    for v, c in Counter(a).items():
        for k in range(2, c + 1):
            b = list(a)
            for _ in range(k):
                b.remove(v)
            b.append(v * k)
            b.sort()
            yield tuple(b)


def result(a):
    return WIN


def cases(size):
    yield from range(2, size + 1)


def claim(n):
    return n > 4
