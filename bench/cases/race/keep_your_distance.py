"""Col. Paint an empty cell in your colour, but not beside another of yours."""


def start(rows, cols):
    return [[0] * cols for _ in range(rows)]


def paint(grid, colour):
    rows, cols = len(grid), len(grid[0])
    for r in range(rows):
        for c in range(cols):
            around = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
            if grid[r][c] == 0 and all(
                grid[i][j] != colour for i, j in around if 0 <= i < rows and 0 <= j < cols
            ):
                after = [list(row) for row in grid]
                after[r][c] = colour
                yield after


def left(grid):
    yield from paint(grid, 1)


def right(grid):
    yield from paint(grid, 2)
