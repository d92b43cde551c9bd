"""Lay a plank of two cells across, or of three cells down, on free cells of a floor."""


def start(rows, cols):
    return tuple((0,) * cols for _ in range(rows))


def covered(floor, cells):
    return tuple(tuple(1 if (r, c) in cells else x for c, x in enumerate(row)) for r, row in enumerate(floor))


def moves(floor):
    rows, cols = len(floor), len(floor[0])
    for r in range(rows):
        for c in range(cols):
            for cells in ([(r, c), (r, c + 1)], [(r, c), (r + 1, c), (r + 2, c)]):
                if all(i < rows and j < cols and not floor[i][j] for i, j in cells):
                    yield covered(floor, cells)
