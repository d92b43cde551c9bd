"""Take at most what was just taken, and not everything at first."""


def start(n):
    return n, n - 1


def moves(n, most):
    for k in range(1, min(n, most) + 1):
        yield n - k, min(k, n - k)


def cases(size):
    return range(2, size + 2)
