"""Hex. Each player's stones are kept so that the one to move joins top and bottom."""

from grundy import WIN

SIDE = 4
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, -1), (-1, 1)]


def start(_):
    return frozenset(), frozenset()


def joins(stones):
    todo = [(r, c) for r, c in stones if r == 0]
    seen = set(todo)
    while todo:
        r, c = todo.pop()
        if r == SIDE - 1:
            return True
        for dr, dc in STEPS:
            cell = (r + dr, c + dc)
            if cell in stones and cell not in seen:
                seen.add(cell)
                todo.append(cell)
    return False


def flipped(stones):
    return frozenset((c, r) for r, c in stones)


def moves(mine, yours):
    for r in range(SIDE):
        for c in range(SIDE):
            if (r, c) not in mine and (r, c) not in yours:
                after = mine | {(r, c)}
                yield WIN if joins(after) else (flipped(yours), flipped(after))
