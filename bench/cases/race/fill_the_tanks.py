"""Pour one to three litres into one of three tanks, whose levels must stay within forty of each other."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Room:
    first: int
    second: int
    third: int

    def is_level(self):
        free = (self.first, self.second, self.third)
        return min(free) >= 0 and max(free) - min(free) <= 40


def start(first, second, third):
    return Room(first, second, third)


def moves(room):
    for litres in (1, 2, 3):
        options = (
            replace(room, first=room.first - litres),
            replace(room, second=room.second - litres),
            replace(room, third=room.third - litres),
        )
        yield from filter(Room.is_level, options)
