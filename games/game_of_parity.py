"""The players discard boxes until k are left. The first player wins if those hold an odd number of balls.

Source: Codeforces 549C.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from grundy import LOSE, WIN

VERDICTS = "Stannis", "Daenerys"


def start(boxes: tuple[int, ...], k: int) -> tuple[tuple[int, ...], int, bool]:
    return tuple(sorted(boxes)), k, True


def moves(boxes: tuple[int, ...], k: int, first: bool) -> Iterator[tuple[tuple[int, ...], int, bool]]:
    if len(boxes) > k:
        for i in range(len(boxes)):
            yield boxes[:i] + boxes[i + 1 :], k, not first


def result(boxes: tuple[int, ...], k: int, first: bool) -> object:
    return WIN if (sum(boxes) % 2 == 1) == first else LOSE


def cases(size: int) -> Iterator[tuple[tuple[int, ...], int]]:
    for n in range(1, size + 1):
        for boxes in combinations_with_replacement((1, 2, 3, 6), n):
            for k in range(1, n + 1):
                yield boxes, k


def claim(boxes: tuple[int, ...], k: int) -> bool:
    odd = sum(balls % 2 for balls in boxes)
    even, turns = len(boxes) - odd, len(boxes) - k
    if turns == 0:
        return odd % 2 == 1
    if turns % 2 == 1:
        return odd > turns // 2 and (even > turns // 2 or k % 2 == 1)
    return even <= turns // 2 and k % 2 == 1


def judge_input(boxes: tuple[int, ...], k: int) -> str:
    return f"{len(boxes)} {k}\n{' '.join(map(str, boxes))}\n"
