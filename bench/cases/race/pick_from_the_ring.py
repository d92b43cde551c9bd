"""Take a slice of a round cake from beside the gap. The first slice is free to choose."""

from grundy import Gain

N = 8
slices = [(7 * i * i + 3 * i) % 97 + 1 for i in range(N)]


def moves(first, eaten):
    if eaten == 0:
        return [Gain(size, (i, 1)) for i, size in enumerate(slices)]
    if eaten == N:
        return []
    before, after = (first - 1) % N, (first + eaten) % N
    return [Gain(slices[before], (before, eaten + 1)), Gain(slices[after], (first, eaten + 1))]
