"""Turn two neighbouring pluses into minuses."""

from itertools import product


def moves(s):
    return [s[:i] + "--" + s[i + 2 :] for i in range(len(s) - 1) if s[i : i + 2] == "++"]


def cases(size):
    for n in range(1, size + 1):
        yield from map("".join, product("+-", repeat=n))
