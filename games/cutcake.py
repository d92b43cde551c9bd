"""Left cuts a piece of cake between its columns, and Right between its rows.

Cutcake starts from one piece, scored into rows by cols squares. A player with nothing to cut loses.
"""

from collections.abc import Iterator

from grundy import Sum


def left(rows: int, cols: int) -> Iterator[Sum]:
    for cut in range(1, cols // 2 + 1):
        yield Sum((rows, cut), (rows, cols - cut))


def right(rows: int, cols: int) -> Iterator[Sum]:
    for cut in range(1, rows // 2 + 1):
        yield Sum((cut, cols), (rows - cut, cols))


def cases(size: int) -> list[tuple[int, int]]:
    return [(rows, cols) for rows in range(1, size + 1) for cols in range(1, size + 1)]


def claim(rows: int, cols: int) -> bool:
    """Every cake is an integer, which is positive when cols has more binary digits than rows."""
    return cols.bit_length() > rows.bit_length()
