"""Put an item into a common sack that has room for it, and score its worth."""

from collections import namedtuple

from grundy import Gain

Item = namedtuple("Item", ["weight", "worth"])


def start(count, room):
    return frozenset(Item(10 + i * i * 7 % 43, 1 + i * 11 % 29) for i in range(count)), room


def moves(items, room):
    fitting = (item for item in items if item.weight <= room)
    return [Gain(item.worth, (items - {item}, room - item.weight)) for item in fitting]
