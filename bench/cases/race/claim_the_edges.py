"""Sim. Colour an edge between two of some points, but never the third of a triangle in your own colour."""

from itertools import combinations


def start(points, count):
    return frozenset(list(combinations(range(points), 2))[:count]), frozenset(), frozenset()


def closes_triangle(edges, u, v):
    def around(point):
        return {a + b - point for a, b in edges if point in (a, b)}

    return bool(around(u) & around(v))


def moves(free, mine, yours):
    return [(free - {edge}, yours, mine | {edge}) for edge in free if not closes_triangle(mine, *edge)]
