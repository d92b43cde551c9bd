"""Spend one, two or five shillings, or break a sovereign into two, three or four of them, or spend one of each coin."""

from enum import Enum


class Deal(Enum):
    SPEND = 1
    BREAK = 2
    BOTH = 3


def changes(deal):
    match deal:
        case Deal.SPEND:
            return [(0, -k) for k in (1, 2, 5)]
        case Deal.BREAK:
            return [(-1, k) for k in range(2, 5)]
    return [(-1, -1)]


def moves(gold, silver):
    for deal in Deal:
        for more_gold, more_silver in changes(deal):
            if gold + more_gold >= 0 and silver + more_silver >= 0:
                yield gold + more_gold, silver + more_silver
