"""Take some stones from a pile. One of them may go onto the least of the other piles, if that keeps it smaller."""


def moves(piles):
    for i, pile in enumerate(piles):
        others = sorted(piles[:i] + piles[i + 1 :])
        for kept in range(pile):
            yield tuple(sorted([*others, kept]))
            if others[0] + 1 < kept:
                yield tuple(sorted([others[0] + 1, *others[1:], kept - 1]))
