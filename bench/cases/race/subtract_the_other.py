"""Take from one pile one stone, or as many as the other has, or their greatest common divisor."""

from math import gcd


def moves(a, b):
    for take in {1, b, gcd(a, b)}:
        if 0 < take <= a:
            yield a - take, b
    for take in {1, a, gcd(a, b)}:
        if 0 < take <= b:
            yield a, b - take
