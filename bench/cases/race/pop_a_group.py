"""Pop a connected group of two or more balls of one colour. Balls fall, and empty columns close up."""


def start(width, height):
    return tuple(
        tuple((x * x * 5 + y * y * 3 + x * y + x) % 13 % 3 for y in range(height)) for x in range(width)
    )


def fill(columns, x, y, colour, group):
    if (x, y) in group or not (0 <= x < len(columns) and 0 <= y < len(columns[x])):
        return
    if columns[x][y] == colour:
        group.add((x, y))
        fill(columns, x + 1, y, colour, group)
        fill(columns, x - 1, y, colour, group)
        fill(columns, x, y + 1, colour, group)
        fill(columns, x, y - 1, colour, group)


def moves(columns):
    done = set()
    for x, column in enumerate(columns):
        for y, colour in enumerate(column):
            if (x, y) in done:
                continue
            group = set()
            fill(columns, x, y, colour, group)
            done |= group
            if len(group) >= 2:
                kept = [
                    tuple(b for j, b in enumerate(col) if (i, j) not in group)
                    for i, col in enumerate(columns)
                ]
                yield tuple(col for col in kept if col)
