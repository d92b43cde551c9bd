"""Move one coin from its square to any earlier one."""

from itertools import combinations, product


def moves(a):
    for j, i in combinations(range(len(a)), 2):
        if a[i]:
            yield tuple(x - (k == i) + (k == j) for k, x in enumerate(a))


def cases(size):
    for n in range(1, size + 1):
        yield from product(range(3), repeat=n)
