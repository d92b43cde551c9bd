"""Candles stand in a ring. Blow out one, or two that are one or three apart."""

N = 24


def start(n):
    return (1 << n) - 1


def lit(mask, i):
    return mask >> (i % N) & 1


def moves(mask):
    for i in range(N):
        if not lit(mask, i):
            continue
        yield mask ^ (1 << i)
        for gap in (1, 3):
            if lit(mask, i + gap):
                yield mask ^ (1 << i) ^ (1 << (i + gap) % N)
