"""Take from a pile, then move any of the rest of it to one other pile that is not empty."""

from itertools import combinations_with_replacement as multisets


def moves(a):
    for i, x in enumerate(a):
        rest = a[:i] + a[i + 1 :]
        for kept in range(x):
            yield tuple(sorted(y for y in (*rest, kept) if y))
            for j in range(len(rest)):
                for k in range(1, kept + 1):
                    yield tuple(sorted(y for y in (*rest[:j], rest[j] + k, *rest[j + 1 :], kept - k) if y))


def cases(size):
    for n in range(1, 6):
        yield from multisets(range(1, size + 1), n)
