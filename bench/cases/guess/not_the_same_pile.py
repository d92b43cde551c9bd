"""Take one stone, from another pile than the opponent just did."""

from itertools import combinations_with_replacement as multisets


def start(a):
    return tuple(sorted(a)), 0


def moves(a, held):
    for i, x in enumerate(a):
        if x:
            yield tuple(sorted(y for y in (*a[:i], *a[i + 1 :], held) if y)), x - 1


def cases(size):
    for n in range(1, 5):
        yield from multisets(range(1, size + 1), n)
