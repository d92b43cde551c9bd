"""Remove a stick from a heap, if no stick that is left lies across it, and perhaps the next one with it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Stick:
    number: int
    under: frozenset


STICKS = [Stick(i, frozenset(j for j in range(i) if (i * i + 3 * j) % 41 == 0)) for i in range(40)]


def start(count):
    return frozenset(range(count))


def moves(heap):
    for stick in STICKS:
        if stick.number in heap and stick.under.isdisjoint(heap):
            yield heap - {stick.number}
            yield heap - {stick.number, stick.number + 1}
