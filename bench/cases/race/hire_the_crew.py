"""Hire a sailor, and score his skill and a point for each friend of his who is still ashore."""

from grundy import Gain

SAILORS = 6
SKILL = [(7 * i * i + 3) % 17 for i in range(SAILORS)]
FRIENDS = [sum(1 << j for j in range(SAILORS) if i != j and (i * j + i + j) % 3 == 0) for i in range(SAILORS)]


def moves(hired):
    ashore = ~hired & (1 << SAILORS) - 1
    for sailor in range(SAILORS):
        if ashore >> sailor & 1:
            yield Gain(SKILL[sailor] + (FRIENDS[sailor] & ashore).bit_count(), hired | 1 << sailor)
