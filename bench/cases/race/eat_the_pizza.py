"""Take a slice beside the gap in a round pizza. After a slice of an even weight, the same player goes on."""

from grundy import Again, Gain

N = 8
SLICES = [(i * i * 17 + 4 * i) % 53 + 1 for i in range(N)]


def moves(first, count):
    if count == 0:
        return
    for taken, rest in (first, (first + 1) % N), ((first + count - 1) % N, first):
        weight, after = SLICES[taken], (rest, count - 1)
        yield Gain(weight, Again(after) if weight % 2 == 0 else after)
