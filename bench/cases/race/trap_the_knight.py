"""Left moves a knight, and Right a king that steps straight. Each leaves a hole behind."""

from typing import NamedTuple


class State(NamedTuple):
    knight: tuple
    king: tuple
    floor: frozenset


KNIGHT = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
KING = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def start(rows, cols):
    knight, king = (0, 0), (rows // 2, cols // 2)
    return State(knight, king, frozenset((r, c) for r in range(rows) for c in range(cols)) - {knight, king})


def targets(at, steps, floor):
    return floor & {(at[0] + dr, at[1] + dc) for dr, dc in steps}


def left(state):
    return [
        state._replace(knight=to, floor=state.floor - {to})
        for to in targets(state.knight, KNIGHT, state.floor)
    ]


def right(state):
    return [
        state._replace(king=to, floor=state.floor - {to}) for to in targets(state.king, KING, state.floor)
    ]
