"""Take at most twice the last take from a pile, and score the square of that, modulo 101."""

from grundy import Gain


def moves(pile, last):
    for take in range(1, min(pile, 2 * last, 300) + 1):
        yield Gain(take * take % 101, (pile - take, take))
