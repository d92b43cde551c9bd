"""Take a triangular number of stones below sixty, but not the number that was just taken."""

from itertools import accumulate, count, takewhile

TAKES = list(takewhile(lambda t: t < 60, accumulate(count(1))))


def moves(stones, last):
    return [(stones - take, take) for take in TAKES if take != last and take <= stones]
