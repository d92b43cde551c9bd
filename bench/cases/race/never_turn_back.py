"""Walk a token over a graph, never straight back, and pay each edge's toll from a common purse."""

from collections import defaultdict

N = 20
roads = defaultdict(list)
for u in range(N):
    for k in range(1, 4):
        v, toll = (u * (2 * k + 1) + k * k) % N, (u + k) % 5 + 1
        roads[u].append((v, toll))
        roads[v].append((u, toll))


def moves(here, before, purse):
    for there, toll in roads[here]:
        if there != before and toll <= purse:
            yield there, here, purse - toll
