"""The first player keeps a number and the second deletes one; the score is the mex of those kept."""

from itertools import combinations_with_replacement as multisets


def start(a):
    return a, frozenset(), 1


def moves(a, kept, sign):
    for i, x in enumerate(a):
        yield a[:i] + a[i + 1 :], kept | {x} if sign > 0 else kept, -sign


def score(a, kept, sign):
    return sign * min(set(range(len(kept) + 1)) - kept)


def cases(size):
    for n in range(1, size + 1):
        yield from multisets(range(n), n)
