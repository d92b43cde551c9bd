"""Sow a pit of a ring. A last seed that makes two scores both and earns a turn; any other is lost."""

from grundy import Again, Gain


def moves(pits):
    for i, seeds in enumerate(pits):
        if not seeds:
            continue
        after = list(pits)
        after[i] = 0
        for step in range(1, seeds + 1):
            after[(i + step) % len(after)] += 1
        last = (i + seeds) % len(after)
        if after[last] == 2:
            after[last] = 0
            yield Gain(2, Again(tuple(after)))
        else:
            after[last] -= 1
            yield Gain(0, tuple(after))
