"""An octal game, read from its code: each digit says how a row may be left when so many skittles fall."""

from grundy import Sum

CODE = "0.1607"


def moves(row):
    for fallen, digit in enumerate(map(int, CODE[2:]), start=1):
        rest = row - fallen
        if digit & 1 and rest == 0:
            yield Sum()
        if digit & 2 and rest > 0:
            yield rest
        if digit & 4:
            yield from (Sum(left, rest - left) for left in range(1, rest // 2 + 1))
