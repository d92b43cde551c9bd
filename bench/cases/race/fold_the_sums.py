"""Replace two neighbouring numbers by their sum or their difference, modulo ten, and score the result."""

import operator

from grundy import Gain


def start(count):
    return [(i * i + 3) % 10 for i in range(count)]


def moves(row):
    for i, (a, b) in enumerate(zip(row, row[1:])):
        for combine in operator.add, operator.sub:
            merged = combine(a, b) % 10
            yield Gain(merged, row[:i] + [merged] + row[i + 2 :])
