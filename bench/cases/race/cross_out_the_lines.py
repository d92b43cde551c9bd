"""Cross out a row or a column of a table, and score what is left of it."""

from grundy import Gain

TABLE = [[(r * r * 7 + c * c * c + 3 * r * c) % 19 - 9 for c in range(16)] for r in range(16)]


def start(rows, cols):
    return tuple(range(rows)), tuple(range(cols))


def drop(items, item):
    return tuple(other for other in items if other != item)


def moves(rows, cols):
    if not rows or not cols:
        return
    for r in rows:
        yield Gain(sum(TABLE[r][c] for c in cols), (drop(rows, r), cols))
    for c in cols:
        yield Gain(sum(TABLE[r][c] for r in rows), (rows, drop(cols, c)))
