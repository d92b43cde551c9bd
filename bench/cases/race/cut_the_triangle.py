"""From a trapezium of dots, remove one whole row. Those above and below it are then played apart."""

from grundy import Sum


def start(rows):
    return 1, rows


def moves(top, bottom):
    options = []
    for row in range(top, bottom + 1):
        if row % 3 == 0 or row - top < 2:
            options.append(Sum((top, row - 1), (row + 1, bottom)))
    return options
