"""Two positive numbers; reduce the bigger by a positive multiple of the smaller, staying at or
above zero. Making a zero wins.
Source: POJ 2348.
"""

VERDICTS = ("Stan wins", "Ollie wins")


def moves(a, b):
    if a < b:
        a, b = b, a
    if b == 0:
        return
    while a >= b:
        a -= b
        yield a, b


def cases(size):
    return [(a, b) for a in range(1, size + 1) for b in range(1, size + 1)]


def judge_input(a, b):
    return f"{a} {b}\n0 0\n"


def claim(a, b):
    lo, hi = sorted([a, b])
    # hi / lo is above the golden ratio
    return lo == hi or hi * hi - hi * lo - lo * lo > 0
