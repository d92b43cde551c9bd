"""Take any run of matches from one row, which may split it."""


def start(rows):
    return tuple(sorted(rows))


def moves(rows):
    for i, row in enumerate(rows):
        others = rows[:i] + rows[i + 1 :]
        for left in range(row):
            for right in range(left, row - left):
                yield tuple(sorted(part for part in (*others, left, right) if part))
