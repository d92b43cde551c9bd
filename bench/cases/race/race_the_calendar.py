"""Move to the next day, or to the same day of the next month or year, but not past the end of the last year."""

LAST = 2001


def days_in(year, month):
    if month == 2:
        return 29 if year % 4 == 0 and (year % 100 != 0 or year % 400 == 0) else 28
    return 30 if month in (4, 6, 9, 11) else 31


def moves(year, month, day):
    next_month = (year, month + 1) if month < 12 else (year + 1, 1)
    tomorrow = (year, month, day + 1) if day < days_in(year, month) else (*next_month, 1)
    for y, m, d in [tomorrow, (*next_month, day), (year + 1, month, day)]:
        if y <= LAST and d <= days_in(y, m):
            yield y, m, d
