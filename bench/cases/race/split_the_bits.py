"""Take up to half of a pile, or split it into two piles whose sizes share no bit."""

from grundy import Sum


def moves(pile):
    yield from range((pile + 1) // 2, pile)
    yield from (Sum(part, pile - part) for part in range(1, pile // 2 + 1) if part & (pile - part) == 0)
