"""Take a power of two from one of two piles."""


def moves(a, b):
    for k in range(max(a, b).bit_length()):
        if 1 << k <= a:
            yield a - (1 << k), b
        if 1 << k <= b:
            yield a, b - (1 << k)
