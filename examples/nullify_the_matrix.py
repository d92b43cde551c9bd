"""Lower one positive cell, then rewrite at will the later cells of a right-and-down path that starts there.
Whoever cannot move loses. The real game allows any new values; here they keep the bit length of the largest input.
Source: Codeforces 1451F.
"""

from itertools import product


def paths(r, c, n, m):
    if (r, c) == (n - 1, m - 1):
        yield []
    for rr, cc in ((r + 1, c), (r, c + 1)):
        if rr < n and cc < m:
            for p in paths(rr, cc, n, m):
                yield [(rr, cc)] + p


def start(g):
    return g, 1 << max(map(max, g)).bit_length()


def moves(g, cap):
    n, m = len(g), len(g[0])
    for r, c in product(range(n), range(m)):
        for v in range(g[r][c]):
            for p in paths(r, c, n, m):
                for vals in product(range(cap), repeat=len(p)):
                    h = [list(row) for row in g]
                    h[r][c] = v
                    for (i, j), w in zip(p, vals):
                        h[i][j] = w
                    yield tuple(map(tuple, h)), cap


def cases(size):
    for cells in range(1, size + 1):
        for m in range(1, cells + 1):
            if cells % m == 0:
                for t in product(range(4 if cells + 2 <= min(size, 8) else 2), repeat=cells):
                    yield tuple(t[i : i + m] for i in range(0, cells, m))


def claim(g):
    diagonals = [0] * (len(g) + len(g[0]))
    for r, row in enumerate(g):
        for c, v in enumerate(row):
            diagonals[r + c] ^= v
    return any(diagonals)
