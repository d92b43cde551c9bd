"""Chopsticks. Add a hand to one of the other's, modulo the fingers, or share an even hand with an empty one."""

from grundy import WIN

FINGERS = 5


def moves(a, b, c, d):
    for mine in filter(None, (a, b)):
        for hit, other in (c, d), (d, c):
            if hit:
                hands = sorted([(hit + mine) % FINGERS, other])
                yield (*hands, a, b) if any(hands) else WIN
    if a == 0 and b % 2 == 0:
        yield c, d, b // 2, b // 2
