"""Choose one or more piles and take your own fixed amount from each: x for the first player, y for the second.
Source: AtCoder ARC143C.
"""

from itertools import combinations_with_replacement, product


def moves(a, x, y):
    n = len(a)
    for mask in range(1, 1 << n):
        b = [a[i] - x if mask & (1 << i) else a[i] for i in range(n)]
        if all(v >= 0 for v in b):
            yield tuple(sorted(b)), y, x


def cases(size):
    for n in range(1, 4):
        for x, y in product(range(1, size + 1), repeat=2):
            for a in combinations_with_replacement(range(1, 3 * size + 1), n):
                yield a, x, y


def claim(a, x, y):
    rest = [v % (x + y) for v in a]
    return any(r >= x for r in rest) and all(r >= x or r < y for r in rest)
