"""Take a letter from either end of a word. In the last round whose two letters differ, the smaller one wins."""

from grundy import DRAW, LOSE, WIN

N = 20
WORD = ["abc"[min(i, N - 1 - i) ** 2 % 11 % 3] for i in range(N)]


def moves(lo, hi, held, lead):
    if lo == hi:
        return
    for letter, rest in ((WORD[lo], (lo + 1, hi)), (WORD[hi - 1], (lo, hi - 1))):
        if held is None:
            yield (*rest, letter, lead)
        else:
            yield (*rest, None, lead if letter == held else 1 if held < letter else -1)


def result(lo, hi, held, lead):
    return {1: WIN, 0: DRAW, -1: LOSE}[lead]
