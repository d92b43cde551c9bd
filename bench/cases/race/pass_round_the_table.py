"""Two teams sit alternately round a table. Each seat has its own limit on what it takes, and the last stone loses."""

limits = [5, 3, 7, 12, 2, 9, 16, 4, 6, 11]


def moves(stones, seat):
    following = (seat + 1) % len(limits)
    for taken in range(1, min(limits[seat], stones - 1) + 1):
        yield stones - taken, following
