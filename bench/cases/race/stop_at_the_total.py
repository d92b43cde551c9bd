"""Play a card from a common stock, which has a few of each value. The total of those played may not pass a limit."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    stock: tuple[int, ...]
    room: int

    def playable(self):
        return [value for value, left in enumerate(self.stock, start=1) if left and value <= self.room]

    def after(self, value):
        stock = list(self.stock)
        stock[value - 1] -= 1
        return Table(tuple(stock), self.room - value)


def start(values, copies, limit):
    return Table((copies,) * values, limit)


def moves(table):
    return [table.after(value) for value in table.playable()]
