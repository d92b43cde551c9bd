"""Take a factorial from one of three heaps. The player who cannot move wins."""

import itertools
import math

from grundy import WIN

FACTORIALS = [math.factorial(k) for k in range(1, 8)]


def moves(heaps):
    for i, heap in enumerate(heaps):
        for take in itertools.takewhile(lambda f: f <= heap, FACTORIALS):
            yield tuple(h - take if j == i else h for j, h in enumerate(heaps))


def result(heaps):
    return WIN
