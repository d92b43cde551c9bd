"""Draw a diagonal. The smaller side may be no triangle, nor have a multiple of five corners."""

import grundy


def moves(corners):
    sides = range(4, corners // 2 + 2)
    return (grundy.Sum(side, corners + 2 - side) for side in sides if side % 5)
