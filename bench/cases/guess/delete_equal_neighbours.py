"""Delete two equal neighbouring letters."""

from itertools import product


def moves(s):
    return [s[:i] + s[i + 2 :] for i in range(len(s) - 1) if s[i] == s[i + 1]]


def cases(size):
    for n in range(1, size + 1):
        yield from map("".join, product("ab", repeat=n))
