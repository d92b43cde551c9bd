"""Append one of three digits to a number. Whoever writes the last wins if its residue is small."""

from grundy import LOSE, WIN

ROUNDS = 20
M = 7


def moves(i, rest):
    if i == ROUNDS:
        return
    for digit in (0, i % 10, i * i % 7):
        yield i + 1, (rest * 10 + digit) % M


def result(i, rest):
    return LOSE if 3 * rest < M else WIN
