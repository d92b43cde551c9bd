"""Subtract from n one of its divisors other than 1 and n. Whoever cannot move loses.
Source: Codeforces 1537D.
"""


def divisors(n):
    ds = set()
    for d in range(2, int(n**0.5) + 1):
        if n % d == 0:
            ds.add(d)
            ds.add(n // d)
    return ds


def moves(n):
    return [n - d for d in divisors(n)]


def cases(size):
    return range(1, size + 1)


def claim(n):
    if n & (n - 1) == 0:
        return n > 1 and n.bit_length() % 2 == 1
    return n % 2 == 0
