"""Outbid the other by up to forty, and pay the rise from your own purse. A bid that ends in seven is barred."""

from collections import namedtuple

Auction = namedtuple("Auction", ["bid", "mine", "theirs"])


def start(bid, mine, theirs):
    return Auction(bid, mine, theirs)


def moves(auction):
    bid, mine, theirs = auction
    rises = (rise for rise in range(1, min(mine, 40) + 1) if (bid + rise) % 10 != 7)
    return [auction._replace(bid=bid + rise, mine=theirs, theirs=mine - rise) for rise in rises]
