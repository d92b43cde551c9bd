"""Accept a booking from the list that overlaps none accepted so far. A position is a free stretch of days."""

from grundy import Sum

DAYS = 100

BOOKINGS = []
for i in range(2 * DAYS):
    first = (i * i * 31 + i * 17) % 10007 % DAYS
    BOOKINGS.append((first, min(DAYS, first + 1 + i * 7 % 23)))


def moves(lo, hi):
    for l, r in BOOKINGS:
        if lo <= l and r <= hi:
            yield Sum((lo, l), (r, hi))
