"""The first player removes a segment of odd sum, the second one of even sum."""

from itertools import combinations, product


def cuts(a, parity):
    for i, j in combinations(range(len(a) + 1), 2):
        if sum(a[i:j]) % 2 == parity:
            yield a[:i] + a[j:]


def left(a):
    return cuts(a, 1)


def right(a):
    return cuts(a, 0)


def cases(size):
    for n in range(1, size + 1):
        yield from product(range(4), repeat=n)
