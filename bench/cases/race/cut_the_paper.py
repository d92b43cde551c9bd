"""Cut a sheet along a grid line. Each piece must be at least two wide, and not a square."""

from grundy import Sum


def cuts(length, other):
    return [(a, length - a) for a in range(2, length // 2 + 1) if other not in (a, length - a)]


def moves(w, h):
    upright = [Sum((a, h), (b, h)) for a, b in cuts(w, h)]
    level = [Sum((w, a), (w, b)) for a, b in cuts(h, w)]
    return upright + level
