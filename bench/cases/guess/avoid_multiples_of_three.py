"""Remove a stone; making the removed total a multiple of 3 loses, and the first player must win before they run out."""

from itertools import combinations_with_replacement as multisets

from grundy import LOSE, WIN


def start(a):
    return tuple(sorted(x % 3 for x in a)), 0, True


def moves(a, total, first):
    for i, x in enumerate(a):
        yield (a[:i] + a[i + 1 :], (total + x) % 3, not first) if (total + x) % 3 else LOSE


def result(a, total, first):
    return LOSE if first else WIN


def cases(size):
    for n in range(1, size + 1):
        yield from multisets(range(1, 7), n)
