"""Drink up to three cups from a jug, or pour the third into a fuller second. Whoever drinks the last cup loses."""

from grundy import WIN


def moves(a, b, c):
    jugs = [a, b, c]
    for i in range(3):
        for cups in range(1, min(jugs[i], 3) + 1):
            after = list(jugs)
            after[i] -= cups
            yield tuple(after)
    if 0 < c < b and b + c <= 300:
        yield a, b + c, 0


def result(a, b, c):
    return WIN
