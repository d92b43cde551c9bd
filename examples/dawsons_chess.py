"""The octal game .137: mark a free cell in a row of n, which also puts both its neighbours out of play.
Source: Berlekamp, Conway and Guy, Winning Ways, chapter 4; OEIS A002187.
"""

from grundy import Sum

CODE = "0.137"


def moves(n):
    for take, ch in enumerate(CODE.split(".")[1], start=1):
        digit = int(ch, 8)
        rest = n - take
        if digit & 1 and rest == 0:
            yield 0
        if digit & 2 and rest > 0:
            yield rest
        if digit & 4:
            for a in range(1, rest // 2 + 1):
                yield Sum(a, rest - a)


def cases(size):
    yield from range(size + 1)


def claim(n):
    if n in (0, 14, 34):
        return 0
    if n in (16, 17, 31, 51):
        return 2
    return int("8112031103322445593301130211045374"[n % 34])
