"""Delete a vertex of a graph that has an odd number of neighbours left."""

from collections import defaultdict

graph = defaultdict(set)
for u in range(30):
    for v in range(u):
        if (u * v + u + v) % 5 < 2:
            graph[u].add(v)
            graph[v].add(u)


def start(n):
    return frozenset(range(n))


def moves(alive):
    return [alive - {v} for v in alive if len(graph[v] & alive) % 2 == 1]
