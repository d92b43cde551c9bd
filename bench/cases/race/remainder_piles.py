"""Take from a pile the remainder of all the stones on division by it, or half of it."""


def moves(piles):
    total = sum(piles)
    seen = set()
    for i, pile in enumerate(piles):
        for taken in (total % pile, pile // 2) if pile else ():
            if taken:
                seen.add(tuple(sorted(piles[:i] + (pile - taken,) + piles[i + 1 :], reverse=True)))
    return sorted(seen)
