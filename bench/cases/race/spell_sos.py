"""Write S or O in an empty square of a strip. Whoever completes SOS wins, and a full strip is a draw."""

from grundy import DRAW, WIN


def start(n):
    return "_" * n


def moves(strip):
    for i in (i for i, square in enumerate(strip) if square == "_"):
        for letter in "SO":
            after = f"{strip[:i]}{letter}{strip[i + 1 :]}"
            yield WIN if "SOS" in after else after


def result(strip):
    return DRAW
