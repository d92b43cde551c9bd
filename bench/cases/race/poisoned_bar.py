"""Break off and eat rows from one side of a bar, at most half of those on that side of the poisoned square."""


def moves(sides):
    for i, rows in enumerate(sides):
        for eaten in range(1, (rows + 1) // 2 + 1):
            yield (*sides[:i], rows - eaten, *sides[i + 1 :])
