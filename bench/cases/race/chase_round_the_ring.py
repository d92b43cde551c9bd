"""A thief and a guard run round a ring with short cuts. The guard wins by meeting the thief, who wins at a door."""

from enum import IntEnum

from grundy import LOSE, WIN

N = 30


class Turn(IntEnum):
    THIEF = 0
    GUARD = 1


def start(thief, guard, turn):
    return thief, guard, Turn(turn)


def ways(at):
    return {(at + 1) % N, (at - 1) % N, at * 2 % N}


def moves(thief, guard, turn):
    if turn == Turn.THIEF:
        return [
            LOSE if to == guard else WIN if to % 997 == 500 else (to, guard, Turn.GUARD) for to in ways(thief)
        ]
    return [WIN if to == thief else (thief, to, Turn.THIEF) for to in ways(guard)]
