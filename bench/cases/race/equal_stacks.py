"""Take one coin from a stack, or split a stack into two or more whose heights are as equal as can be."""

from grundy import Sum


def moves(height):
    if height:
        yield height - 1
    for parts in range(2, height + 1):
        low, taller = divmod(height, parts)
        yield Sum(*[low + 1] * (taller % 2), *[low] * ((parts - taller) % 2))
