"""Add a throw of the die to the total, but neither the last one nor its opposite. Whoever passes the goal loses."""

from grundy import WIN

GOAL = 10_000_000


def moves(total, last):
    if total > GOAL:
        return []
    return [(total + face, face) for face in range(1, 7) if face not in (last, 7 - last)]


def result(total, last):
    return WIN
