"""Join two free points of a circle by a chord that crosses none, and cuts off a number of points in a set."""

from grundy import Sum

ALLOWED = {k for k in range(100000) if k % 3 != 1 and k % 7 != 2}


def moves(points):
    return {Sum(inside, points - 2 - inside) for inside in range(points - 1) if inside in ALLOWED}
