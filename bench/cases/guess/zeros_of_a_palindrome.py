"""Pay one to turn a 0 into a 1, or reverse a string that is no palindrome and was not just reversed."""

from itertools import product

from grundy import Gain


def start(s):
    return s, False


def moves(s, turned):
    for i, c in enumerate(s):
        if c == "0":
            yield Gain(-1, (s[:i] + "1" + s[i + 1 :], False))
    if not turned and s != s[::-1]:
        yield Gain(0, (s[::-1], True))


def cases(size):
    for n in range(1, size + 1):
        for s in map("".join, product("01", repeat=n)):
            if s == s[::-1] and "0" in s:
                yield s
