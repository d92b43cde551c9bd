"""Claim cells of a grid of four by four. A whole row or column wins, and else the greater weight does."""

from grundy import LOSE, WIN

WEIGHT = [i * i * 7 % 23 - 9 for i in range(15)] + [3]
LINES = [{4 * r + c for c in range(4)} for r in range(4)] + [{4 * r + c for r in range(4)} for c in range(4)]


def start(_):
    return frozenset(), frozenset()


def moves(mine, yours):
    for cell in range(16):
        if cell not in mine and cell not in yours:
            held = mine | {cell}
            yield WIN if any(line <= held for line in LINES) else (yours, held)


def result(mine, yours):
    return WIN if sum(WEIGHT[cell] for cell in mine) > sum(WEIGHT[cell] for cell in yours) else LOSE
