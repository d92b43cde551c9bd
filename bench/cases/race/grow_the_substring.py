"""Add a letter at either end of a string, which must stay a part of the text. Score its letters' sum, modulo 13."""

from functools import cache

from grundy import Gain

N = 30
TEXT = "".join("abc"[(i * i * i + i // 3) % 1013 % 3] for i in range(N))
LONGEST = 40


def start(_):
    return ""


@cache
def worth(part):
    return sum(ord(letter) - 96 for letter in part) % 13


def moves(part):
    if len(part) == LONGEST:
        return []
    longer = [new for letter in "abc" for new in (letter + part, part + letter)]
    return [Gain(worth(new), new) for new in longer if new in TEXT]
