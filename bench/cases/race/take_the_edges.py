"""Remove an edge of a graph, with every other that it leaves hanging by one end."""

from collections import Counter


def start(n):
    return tuple(sorted({tuple(sorted((v, (v + step) % n))) for v in range(n) for step in (1, 3)}))[:21]


def moves(edges):
    for gone in edges:
        rest = [edge for edge in edges if edge != gone]
        degree = Counter(v for edge in rest for v in edge)
        yield tuple((u, v) for u, v in rest if not any(w in gone and degree[w] == 1 for w in (u, v)))
