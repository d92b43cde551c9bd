"""Slide towards the corner along a row or a column, or leap three cells one way and one the other, again and again."""


def moves(x, y):
    for dx, dy in (1, 0), (0, 1), (3, 1), (1, 3):
        i, j = x - dx, y - dy
        while i >= 0 and j >= 0:
            yield i, j
            i, j = i - dx, j - dy
