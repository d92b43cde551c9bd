"""Each player has a king, which steps to a free cell and burns the one that it leaves."""

STEPS = [(dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc]


def start(rows, cols):
    cells = {(r, c) for r in range(rows) for c in range(cols)}
    mine, yours = (0, 0), (rows - 1, cols - 1)
    return frozenset(cells - {mine, yours}), mine, yours


def moves(free, mine, yours):
    r, c = mine
    for dr, dc in STEPS:
        cell = (r + dr, c + dc)
        if cell in free:
            yield free - {cell}, yours, cell
