"""Climb up to twelve stairs, but not so that two climbs running add up to thirteen, nor onto a broken stair."""

N = 100
broken = [i * i % 17 == 2 for i in range(N + 1)]


def moves(stair, last):
    reachable = [k for k in range(1, 13) if stair + k <= N and not broken[stair + k]]
    return [(stair + k, k) for k in reachable if k + last != 13]
