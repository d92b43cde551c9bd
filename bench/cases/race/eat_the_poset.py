"""Choose a divisor of n that is left, and remove it with all that can be reached from it by multiplying by a prime."""


def start(n):
    return frozenset(d for d in range(2, n + 1) if n % d == 0)


def above(d, left):
    found = {d}
    for p in (2, 3, 5, 7):
        if d * p in left:
            found |= above(d * p, left)
    return found


def moves(left):
    return [left - above(d, left) for d in left]
