"""Take any sweet from a row and score it times the smaller of its neighbours, which then close up. The ends stay."""

from grundy import Gain


def start(n):
    return tuple(i * i % 23 + i for i in range(1, n + 3))


def moves(row):
    triples = zip(row, row[1:], row[2:], strict=False)
    return [Gain(b * min(a, c), row[: i + 1] + row[i + 2 :]) for i, (a, b, c) in enumerate(triples)]
