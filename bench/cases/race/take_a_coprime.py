"""Take a number of stones that shares no factor with the heap."""

import math


def moves(heap):
    return [heap - take for take in range(1, heap + 1) if math.gcd(take, heap) == 1]
