"""Write on the board the difference of two numbers that are there, if it is new."""

from itertools import combinations


def start(a, b, c):
    return frozenset([a, b, c])


def moves(board):
    for d in {abs(x - y) for x, y in combinations(board, 2)} - board:
        yield board | {d}
