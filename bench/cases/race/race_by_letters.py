"""Each player has a marble on a graph without cycles. An edge's letter may not be earlier than the last one taken."""

from collections import defaultdict

N = 30
edges = defaultdict(list)
for u in range(N):
    for k in range(1, 7):
        v = u + 1 + (u * u * k + 3 * k) % 23
        if v < N:
            edges[u].append((v, (u * 7 + v * k) // 3 % 4 + u * 20 // N))
GRAPH = [edges[u] for u in range(N)]


def moves(mine, theirs, least):
    return [(theirs, to, letter) for to, letter in GRAPH[mine] if letter >= least]
