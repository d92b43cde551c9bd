"""Take a stone, whose worth is 0 to 4. The total worth of those taken may never be a multiple of five."""


def moves(counts, total):
    for worth, count in enumerate(counts):
        if count and (total + worth) % 5:
            yield counts[:worth] + (count - 1,) + counts[worth + 1 :], (total + worth) % 5
