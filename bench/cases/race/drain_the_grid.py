"""Take one from each cell of a row or a column of a grid, or from a single cell, so long as none goes below zero."""


def start(rows, cols):
    return tuple(tuple(1 + (r * 2 + c) % 3 for c in range(cols)) for r in range(rows))


def drained(grid, chosen):
    after = tuple(tuple(x - chosen(r, c) for c, x in enumerate(row)) for r, row in enumerate(grid))
    return [after] if min(map(min, after)) >= 0 else []


def moves(grid):
    result = []
    for i in range(len(grid)):
        result += drained(grid, lambda r, _, i=i: r == i)
    for j in range(len(grid[0])):
        result += drained(grid, lambda _, c, j=j: c == j)
        for i in range(len(grid)):
            result += drained(grid, lambda r, c, cell=(i, j): (r, c) == cell)
    return result
