"""Take one stone. A player loses with nothing to take, or if two piles (empty ones too) are equal after the move.
Source: Codeforces 1190B.
"""

from itertools import combinations_with_replacement


def moves(a):
    for i in range(len(a)):
        b = [*a]
        b[i] -= 1
        if b[i] >= 0 and len(set(b)) == len(b):
            yield tuple(sorted(b))


def cases(size):
    for n in range(1, 6):
        yield from combinations_with_replacement(range(size + 1), n)


def claim(a):
    n = len(a)
    repeats = n - len(set(a))
    if repeats > 1:
        return False
    if repeats == 1:
        twin = max(a, key=a.count)
        if twin == 0 or twin - 1 in a:
            return False
    return (sum(a) - n * (n - 1) // 2) % 2 == 1
