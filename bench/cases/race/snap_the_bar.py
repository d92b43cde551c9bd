"""Snap a bar of chocolate in two along a groove, and eat one row of the larger piece if it has two."""

from grundy import Sum


def nibbled(rows, cols):
    return (rows - 1, cols) if rows > 1 else (rows, cols)


def moves(rows, cols):
    res = []
    for top in range(1, rows // 2 + 1):
        res.append(Sum((top, cols), nibbled(rows - top, cols)))
    for left in range(1, cols // 2 + 1):
        res.append(Sum((rows, left), nibbled(rows, cols - left)))
    return res
