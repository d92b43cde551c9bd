"""Take one stone from either pile, or their greatest common divisor, or the smaller one's last digit from both."""

import math


def moves(a, b):
    if a == 0 or b == 0:
        return
    common, digit = math.gcd(a, b), min(a, b) % 10
    for take in 1, common:
        yield a - take, b
        yield a, b - take
    if digit:
        yield a - digit, b - digit
