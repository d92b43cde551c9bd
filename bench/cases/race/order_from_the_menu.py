"""Each day has its own menu of portions. Eat one of them from the common pot, and the next day comes."""

MENUS = {
    "mon": [1, 4],
    "tue": [2, 3, 9],
    "wed": [1, 5, 6, 12],
    "thu": [3, 4],
    "fri": [1, 2, 7, 8, 10],
}
DAYS = list(MENUS)


def start(pot):
    return pot, "mon"


def moves(pot, day):
    tomorrow = DAYS[(DAYS.index(day) + 1) % len(DAYS)]
    return [(pot - portion, tomorrow) for portion in MENUS[day] if portion <= pot]
