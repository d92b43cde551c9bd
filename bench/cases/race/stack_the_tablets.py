"""Babylon. Put one stack of tablets on another, if the two are as high as each other or their tops have one colour."""

from collections import namedtuple
from itertools import permutations

Stack = namedtuple("Stack", "colour height")


def start(colours, each):
    return tuple(Stack(colour, 1) for colour in range(colours) for _ in range(each))


def moves(stacks):
    for i, j in permutations(range(len(stacks)), 2):
        top, bottom = stacks[i], stacks[j]
        if top.colour == bottom.colour or top.height == bottom.height:
            others = [stack for k, stack in enumerate(stacks) if k != i and k != j]
            yield tuple(sorted([*others, Stack(top.colour, top.height + bottom.height)]))
