"""Split a pile into two or more whose sizes go up by one at a time, or take a stone from it."""

from itertools import count

from grundy import Sum


def moves(n):
    if n:
        yield n - 1
    for parts in count(2):
        smallest, spare = divmod(n - parts * (parts - 1) // 2, parts)
        if smallest < 1:
            break
        if not spare:
            yield Sum(*range(smallest, smallest + parts))
