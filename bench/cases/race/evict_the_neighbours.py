"""Remove a vertex of a graph, with those of its neighbours that have larger numbers."""

N = 44
LATER = {v: {w for w in range(v + 1, N) if (v * v + 3 * w * w + v * w) % 7 < 3} for v in range(N)}


def start(n):
    return frozenset(range(n))


def moves(alive):
    return [alive - LATER[v] - {v} for v in alive if LATER[v] & alive]
