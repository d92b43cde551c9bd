"""Either of two trains goes on along a one-way line, but not to where the other is. Some stations are dead ends."""

STATIONS = 40


def lines_from(station):
    if station % 11 == 0:
        return []
    return [(station * k + k * k) % STATIONS for k in (1, 2, 5)]


NEXT = {station: lines_from(station) for station in range(STATIONS)}


def moves(a, b):
    yield from ((to, b) for to in NEXT[a] if to != b)
    yield from ((a, to) for to in NEXT[b] if to != a)
