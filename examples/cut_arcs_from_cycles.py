"""The graph is a union of cycles of the given lengths; a move deletes a connected piece of l to r vertices.
Source: Codeforces 1823E.
"""

from grundy import Sum


def start(l, r, cycles):
    return Sum(*[("cycle", n, l, r) for n in cycles])


def moves(kind, n, l, r):
    for k in range(l, min(r, n) + 1):
        if kind == "cycle":
            yield "path", n - k, l, r
        else:
            for i in range(n - k + 1):
                yield Sum(("path", i, l, r), ("path", n - k - i, l, r))


def cases(size):
    for r in range(2, size + 1):
        for l in range(1, r):
            for n in range(max(3, r), 3 * size + 1):
                yield l, r, (n,)
            for n in range(max(3, r), size + 3):
                for m in range(3, n + 1):
                    yield l, r, (m, n)


def claim(l, r, cycles):
    g = 0
    for n in cycles:
        if n < l + r:
            g ^= n // l
    return g
