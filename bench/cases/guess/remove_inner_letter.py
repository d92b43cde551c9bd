"""Each player removes a letter of their own that stands between two more."""

from itertools import product


def cuts(s, c):
    return [s[:i] + s[i + 1 :] for i in range(len(s) - 2) if s[i : i + 3] == c * 3]


def left(s):
    return cuts(s, "A")


def right(s):
    return cuts(s, "B")


def cases(size):
    for n in range(1, size + 1):
        yield from map("".join, product("AB", repeat=n))
