"""Light a lamp in a dark corridor. It lights one or three cells to each side, and what stays dark falls apart."""

from grundy import Sum


def dark_parts(length, lamp, reach):
    return max(lamp - reach, 0), max(length - 1 - lamp - reach, 0)


def moves(length):
    for reach in 1, 3:
        yield from (Sum(*dark_parts(length, lamp, reach)) for lamp in range(length))
