"""Choose a letter of a piece of the word, and rub it out wherever it stands in that piece."""

from grundy import Sum

WORD = "".join("abcdefgh"[(i * i * 7 + i * 3 + i // 5) % 23 % 8] for i in range(3000))


def moves(lo, hi):
    for letter in set(WORD[lo:hi]):
        pieces, begin = [], lo
        for i in range(lo, hi):
            if WORD[i] == letter:
                pieces.append((begin, i))
                begin = i + 1
        pieces.append((begin, hi))
        yield Sum(*pieces)
    if hi - lo > 1:
        yield lo + 1, hi
        yield lo, hi - 1
