"""Take at least the fourth root of the heap, and at most its square root."""

from math import ceil, floor


def moves(heap):
    least, most = max(1, ceil(heap**0.25)), floor(heap**0.5)
    return range(heap - most, heap - least + 1)
