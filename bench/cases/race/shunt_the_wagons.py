"""Three wagons stand in a one-way network of yards. Move one along a track to a yard that is free."""

from collections import defaultdict

YARDS = 30
tracks = defaultdict(list)
for yard in range(YARDS):
    for k in range(1, 5):
        target = yard + 1 + yard * k * k % 11 + k
        if target < YARDS:
            tracks[yard].append(target)


def moves(wagons):
    for wagon in wagons:
        others = [other for other in wagons if other != wagon]
        for target in tracks[wagon]:
            if target not in others:
                yield tuple(sorted([*others, target]))
