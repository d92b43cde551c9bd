"""Fire from a live cell. A beam kills its row, its column or both, within the piece that the cell lies in."""

from grundy import Sum

N = 10
FIELD = ["".join("RCX"[(r * r + 5 * c + r * c) % 7 % 3] for c in range(N)) for r in range(N)]


def moves(top, bottom, left, right):
    for r in range(top, bottom):
        for c in range(left, right):
            kind = FIELD[r][c]
            if kind == "R":
                yield Sum((top, r, left, right), (r + 1, bottom, left, right))
            elif kind == "C":
                yield Sum((top, bottom, left, c), (top, bottom, c + 1, right))
            else:
                yield Sum(
                    (top, r, left, c),
                    (top, r, c + 1, right),
                    (r + 1, bottom, left, c),
                    (r + 1, bottom, c + 1, right),
                )
