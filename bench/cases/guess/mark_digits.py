"""The first player marks odd places, the second even ones; an odd last digit wins for the first."""

from itertools import product

from grundy import LOSE, WIN


def start(s):
    return tuple(sorted(s[::2])), tuple(sorted(s[1::2])), True


def moves(mine, yours, first):
    if len(mine) + len(yours) > 1:
        for i in range(len(mine)):
            yield yours, mine[:i] + mine[i + 1 :], not first


def result(mine, yours, first):
    return WIN if (int((mine + yours)[0]) % 2 == 1) == first else LOSE


def cases(size):
    for n in range(1, size + 1):
        yield from map("".join, product("1234", repeat=n))
