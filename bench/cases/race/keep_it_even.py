"""Take up to nine matches. When none is left, whoever holds an even number wins."""

from grundy import LOSE, WIN


def moves(left, mine, yours):
    return ((left - take, yours, (mine + take) % 2) for take in range(1, min(left, 9) + 1))


def result(left, mine, yours):
    return LOSE if mine else WIN
