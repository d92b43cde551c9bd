"""Turn a square block of lamps, of side 1 to 3, whose lower right lamp is lit."""

ROWS, COLS = 3, 3


def start(_):
    return ("1" * COLS,) * ROWS


def turned(row, lo, hi):
    return row[:lo] + "".join("0" if lamp == "1" else "1" for lamp in row[lo:hi]) + row[hi:]


def moves(grid):
    for r, row in enumerate(grid):
        for c, lamp in enumerate(row):
            if lamp == "1":
                for side in range(1, min(r, c, 2) + 2):
                    yield tuple(
                        turned(line, c - side + 1, c + 1) if r - side < i <= r else line
                        for i, line in enumerate(grid)
                    )
