"""Left's sheep go down or right and Right's up or left, each one step to a free cell."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Field:
    rows: int
    cols: int
    white: frozenset
    black: frozenset

    def steps(self, flock, way):
        for r, c in flock:
            for to in (r + way, c), (r, c + way):
                if 0 <= to[0] < self.rows and 0 <= to[1] < self.cols and to not in self.white | self.black:
                    yield flock - {(r, c)} | {to}


def start(rows, cols):
    white = frozenset([(0, 0), (0, 1), (1, 0)])
    return Field(rows, cols, white, frozenset((rows - 1 - r, cols - 1 - c) for r, c in white))


def left(field):
    return [Field(field.rows, field.cols, flock, field.black) for flock in field.steps(field.white, 1)]


def right(field):
    return [Field(field.rows, field.cols, field.white, flock) for flock in field.steps(field.black, -1)]
