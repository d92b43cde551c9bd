"""Each move adds or subtracts one. The first player wins by moving onto a multiple of 3;
if ten moves go by without that, the second wins.
Source: Codeforces 1899A.
"""

LIMIT = 10


def start(n):
    return n, 0


def moves(n, t):
    if t == LIMIT or (t % 2 == 1 and n % 3 == 0):
        return []
    return [(n + 1, t + 1), (n - 1, t + 1)]


def cases(size):
    return range(1, size + 1)


def claim(n):
    return n % 3 != 0
