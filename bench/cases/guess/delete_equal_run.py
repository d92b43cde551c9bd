"""Delete a run of equal digits, and score its ones."""

from itertools import combinations, product

from grundy import Gain


def moves(s):
    for i, j in combinations(range(len(s) + 1), 2):
        if len(set(s[i:j])) == 1:
            yield Gain(s[i:j].count("1"), s[:i] + s[j:])


def cases(size):
    for n in range(1, size + 1):
        yield from map("".join, product("01", repeat=n))
