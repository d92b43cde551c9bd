"""Take the top coin of either of two stacks, or the top coins of both for half of their worth."""

from grundy import Gain

N = 10
FIRST = [(i * i * 13 + 5) % 97 for i in range(N)]
SECOND = [(i * i * 31 + i) % 89 for i in range(N)]


def moves(i, j):
    result = []
    if i < len(FIRST):
        result.append(Gain(FIRST[i], (i + 1, j)))
    if j < len(SECOND):
        result.append(Gain(SECOND[j], (i, j + 1)))
    if len(result) == 2:
        result.append(Gain((FIRST[i] + SECOND[j]) // 2, (i + 1, j + 1)))
    return result
