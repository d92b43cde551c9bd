"""Campaign in a district where you have not yet, for its votes if you are first there and half of them if second."""

from grundy import Gain

VOTES = [12, 7, 22, 9, 30, 16, 5, 18, 27, 11, 14, 8, 25, 19, 6, 21]


def start(districts):
    everywhere = frozenset(range(districts))
    return everywhere, everywhere


def moves(mine, yours):
    for d in mine:
        is_first = d in yours
        yield Gain(VOTES[d] if is_first else VOTES[d] // 2, (yours, mine - {d}))
