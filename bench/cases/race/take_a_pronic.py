"""Take two, six, twelve or any other product of neighbouring numbers, or a single stone from an odd pile."""

from itertools import count, takewhile


def moves(n):
    if n % 2:
        yield n - 1
    for taken in takewhile(lambda t: t <= n, (k * (k + 1) for k in count(1))):
        yield n - taken
