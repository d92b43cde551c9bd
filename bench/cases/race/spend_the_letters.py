"""Spell one of some words from a common stock of five letters."""

from collections import Counter

WORDS = ["at", "tea", "eat", "sea", "set", "rest", "tree", "star", "err", "as", "a", "re"]
COSTS = [Counter(word) for word in WORDS]
LETTERS = "aerst"


def start(a, e, r, s, t):
    return a, e, r, s, t


def moves(stock):
    for cost in COSTS:
        left = tuple(have - cost[letter] for letter, have in zip(LETTERS, stock))
        if min(left) >= 0:
            yield left
