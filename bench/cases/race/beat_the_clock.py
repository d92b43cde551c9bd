"""A mouse and a cat leap along rows and columns. The mouse must reach the cheese before time is up, and not be caught."""

from grundy import LOSE, WIN

TURNS = 20
MOUSE_LEAP, CAT_LEAP = 2, 1
SIDE = 16
WALLS = {(r, c) for r in range(SIDE) for c in range(SIDE) if (r * r + 3 * c) % 11 == 4}
CHEESE = (SIDE - 1, SIDE // 2)


def start(side):
    return (0, 0), (side - 1, side - 1), 0


def leaps(cell, most):
    yield cell
    for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        for k in range(1, most + 1):
            r, c = cell[0] + k * dr, cell[1] + k * dc
            if not (0 <= r < SIDE and 0 <= c < SIDE) or (r, c) in WALLS:
                break
            yield r, c


def moves(mouse, cat, turn):
    if turn % 2 == 0:
        if turn >= TURNS:
            return []
        return [
            LOSE if to == cat else WIN if to == CHEESE else (to, cat, turn + 1)
            for to in leaps(mouse, MOUSE_LEAP)
        ]
    return [WIN if to == mouse else (mouse, to, turn + 1) for to in leaps(cat, CAT_LEAP) if to != CHEESE]
