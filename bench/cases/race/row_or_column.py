"""Delete any one row or any one column of a Young diagram, given as row lengths with the longest first."""


def moves(rows):
    if not rows:
        return set()
    without_row = {rows[:i] + rows[i + 1 :] for i in range(len(rows))}
    without_column = {
        tuple(filter(None, (r - 1 if r >= c else r for r in rows))) for c in range(1, max(rows) + 1)
    }
    return without_row | without_column
