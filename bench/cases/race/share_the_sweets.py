"""Empty one box and share another between the two, or take a sweet from each of the smaller two."""

from itertools import permutations


def moves(a, b, c):
    for kept, shared, _ in permutations((a, b, c)):
        for part in range(1, shared // 2 + 1):
            yield tuple(sorted((kept, part, shared - part)))
    if a > 1 and b > 1:
        yield tuple(sorted((a - 1, b - 1, c)))
