"""Each player has a marble in a graph without cycles, and moves it along an edge no lower than the last one used."""

N = 100
EDGES = [[(v, (u * v + v) % 26) for v in range(u + 1, N) if (u * 7 + v * v) % 11 < 2] for u in range(N)]


def moves(mine, yours, last):
    return [(yours, to, letter) for to, letter in EDGES[mine] if letter >= last]
