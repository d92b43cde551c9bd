"""Stones are counted by their remainders modulo 5. Take any stone, but never so that all those taken sum to a multiple of 5."""


def start(counts):
    return counts, 1


def moves(counts, total):
    for remainder, count in enumerate(counts):
        if count > 0 and (total + remainder) % 5 != 0:
            rest = list(counts)
            rest[remainder] -= 1
            yield tuple(rest), (total + remainder) % 5
