"""Remove two cards that have the same front or the same back."""

from itertools import combinations

CARDS = [(i * i % 7 % 3, (i * 5 + i // 3) % 4) for i in range(30)]


def start(n):
    return (1 << n) - 1


def moves(left):
    present = [i for i in range(len(CARDS)) if left >> i & 1]
    for i, j in combinations(present, 2):
        if CARDS[i][0] == CARDS[j][0] or CARDS[i][1] == CARDS[j][1]:
            yield left ^ (1 << i) ^ (1 << j)
