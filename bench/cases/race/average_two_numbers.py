"""Rub out two numbers of the same parity from a blackboard, and write their mean."""

from itertools import combinations


def moves(board):
    for i, j in combinations(range(len(board)), 2):
        if (board[i] + board[j]) % 2 == 0:
            rest = [x for k, x in enumerate(board) if k not in (i, j)]
            yield tuple(sorted([*rest, (board[i] + board[j]) // 2]))
