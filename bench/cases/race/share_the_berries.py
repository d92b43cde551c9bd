"""Cut a piece of cake along a line of its grid, so that each part keeps a berry."""

from grundy import Sum

SIZE = 100
below = [[0] * (SIZE + 1) for _ in range(SIZE + 1)]
for r in range(SIZE):
    for c in range(SIZE):
        berry = (r * r + 3 * c + r * c) % 11 == 0
        below[r + 1][c + 1] = below[r][c + 1] + below[r + 1][c] - below[r][c] + berry


def berries(top, left, bottom, right):
    return below[bottom][right] - below[top][right] - below[bottom][left] + below[top][left]


def moves(top, left, bottom, right):
    cuts = [((top, left, r, right), (r, left, bottom, right)) for r in range(top + 1, bottom)]
    cuts += [((top, left, bottom, c), (top, c, bottom, right)) for c in range(left + 1, right)]
    return [Sum(a, b) for a, b in cuts if berries(*a) and berries(*b)]
