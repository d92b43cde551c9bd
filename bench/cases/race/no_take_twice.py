"""Take any number of stones that has not been taken before."""


def start(stones):
    return stones, frozenset()


def moves(stones, taken):
    for k in set(range(1, stones + 1)) - taken:
        rest = stones - k
        yield rest, frozenset(t for t in taken | {k} if t <= rest)
