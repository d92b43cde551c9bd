"""Left plants a hedge of three cells down, or two on a rising diagonal. Right plants two cells across."""

from functools import partial


def start(rows, cols):
    return frozenset((r, c) for r in range(rows) for c in range(cols))


def plantings(shapes, free):
    for r, c in free:
        for shape in shapes:
            hedge = {(r + down, c + across) for down, across in shape}
            if hedge <= free:
                yield free - hedge


left = partial(plantings, [[(0, 0), (1, 0), (2, 0)], [(0, 0), (1, -1)]])
right = partial(plantings, [[(0, 0), (0, 1)]])
