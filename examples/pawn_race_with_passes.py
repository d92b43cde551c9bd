"""Two pawns race to (0, 0) and never share a cell. The first steps left or down, the second may also
step diagonally, and either may pass.
Source: Codeforces 533C.
"""

from itertools import product

STEPS = [
    [(0, 0), (-1, 0), (0, -1)],
    [(0, 0), (-1, 0), (0, -1), (-1, -1)],
]


def start(xp, yp, xv, yv):
    return (xp, yp), (xv, yv), 0


def moves(me, other, who):
    if other == (0, 0):
        return
    x, y = me
    for dx, dy in STEPS[who]:
        to = (x + dx, y + dy)
        if min(to) < 0 or to == other:
            continue
        yield other, to, who ^ 1


def cases(size):
    for xp, yp, xv, yv in product(range(size + 1), repeat=4):
        if len({(xp, yp), (xv, yv), (0, 0)}) == 3:
            yield xp, yp, xv, yv


def claim(xp, yp, xv, yv):
    from grundy import LOSE, WIN

    return WIN if (xp <= xv and yp <= yv) or xp + yp <= max(xv, yv) else LOSE
