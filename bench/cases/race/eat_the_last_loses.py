"""Take one or two from each of one or two neighbouring plates. Whoever eats the last bite loses."""

from itertools import product

from grundy import WIN


def moves(plates):
    for i in range(len(plates) - 1):
        for x, y in product(range(3), repeat=2):
            if (x or y) and x <= plates[i] and y <= plates[i + 1]:
                yield (*plates[:i], plates[i] - x, plates[i + 1] - y, *plates[i + 2 :])


def result(plates):
    return WIN
