"""Take one to three stones from a pile, or cut the tallest pile down to any other's height."""


def moves(piles):
    piles = list(piles)
    for i, pile in enumerate(piles):
        for take in range(1, min(pile, 3) + 1):
            yield tuple(sorted(piles[:i] + [pile - take] + piles[i + 1 :]))
        if pile < piles[-1]:
            yield tuple(sorted(piles[:-1] + [pile]))
