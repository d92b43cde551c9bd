"""Take two cards from the table that share a colour or whose numbers add up to a multiple of five."""

from itertools import combinations

COLOURS = ["red", "green", "blue", "black"]


def start(n):
    return frozenset((i * 7 % 13 + 1, COLOURS[i * i % 7 % 4]) for i in range(n))


def moves(table):
    for (a, colour), (b, other) in combinations(table, 2):
        if colour == other or (a + b) % 5 == 0:
            yield table - {(a, colour), (b, other)}
