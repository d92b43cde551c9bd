"""Left lays a bar of two or three cells along a row, and Right along a column."""

EMPTY, FULL = ".", "#"


def start(rows, cols):
    return (EMPTY * cols,) * rows


def transposed(grid):
    return tuple("".join(column) for column in zip(*grid))


def left(grid):
    for r, row in enumerate(grid):
        for length in 2, 3:
            for c in range(len(row) - length + 1):
                if row[c : c + length] == EMPTY * length:
                    yield (*grid[:r], row[:c] + FULL * length + row[c + length :], *grid[r + 1 :])


def right(grid):
    return map(transposed, left(transposed(grid)))
