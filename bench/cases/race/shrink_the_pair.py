"""Halve one of two numbers or divide it by three, rounding down, or divide both by their gcd if that is above 1.
Play stops once a number is zero."""

import math


def moves(a, b):
    if min(a, b) == 0:
        return set()
    nxt = {(a // 2, b), (a // 3, b), (a, b // 2), (a, b // 3)}
    g = math.gcd(a, b)
    if g > 1:
        nxt.add((a // g, b // g))
    return nxt
