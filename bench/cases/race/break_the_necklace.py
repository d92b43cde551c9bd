"""Take one bead from the end of a string, or two or three neighbours from anywhere."""

from grundy import Sum


def moves(beads):
    options = [beads - 1] if beads else []
    for taken in (2, 3):
        for before in range((beads - taken) // 2 + 1):
            options.append(Sum(before, beads - taken - before))
    return options
