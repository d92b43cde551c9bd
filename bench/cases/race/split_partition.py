"""Split a pile in two unequal ones, or take a pile of one away; whoever cannot move wins."""

from grundy import WIN


def start(n):
    return (n,)


def moves(piles):
    for i, p in enumerate(piles):
        if i and piles[i - 1] == p:
            continue
        rest = list(piles)
        del rest[i]
        if p == 1:
            yield tuple(rest)
        for a in range(1, (p + 1) // 2):
            yield tuple(sorted(rest + [a, p - a]))


def result(piles):
    return WIN
