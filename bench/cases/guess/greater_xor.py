"""Share out the numbers in turn; the greater xor wins."""

from itertools import combinations_with_replacement as multisets

from grundy import DRAW, LOSE, WIN


def start(a):
    return a, 0, 0


def moves(a, mine, yours):
    for i, x in enumerate(a):
        yield a[:i] + a[i + 1 :], yours, mine ^ x


def result(a, mine, yours):
    return WIN if mine > yours else LOSE if mine < yours else DRAW


def cases(size):
    for n in range(1, size + 1):
        yield from multisets(range(8), n)
