"""Move the token along an arrow to a town that it has not visited yet."""

TOWNS = 20
ROADS = {
    t: [(t + 1) % TOWNS, (t * 3 + 2) % TOWNS, (t * t + 5) % TOWNS, (t * 7 + 11) % TOWNS] for t in range(TOWNS)
}


def start(town):
    return town, frozenset([town])


def moves(town, visited):
    return [(nxt, visited | {nxt}) for nxt in ROADS[town] if nxt not in visited]
