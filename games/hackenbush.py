"""Left cuts blue edges of stalks and Right red ones, and all above a cut falls.

Hackenbush strings are blue (B), red (R) and green (G) edges, written from the ground up and joined by +,
as in BRB+RR+G. Either player may cut green. A player with no edge to cut loses.
"""

from collections.abc import Iterator
from itertools import product

from grundy import Sum


def start(stalks: str) -> Sum:
    assert all(edge in "BRG+" for edge in stalks), "write stalks with B, R and G, and join them by +"
    return Sum(*stalks.split("+"))


def left(stalk: str) -> list[str]:
    return [stalk[:i] for i, edge in enumerate(stalk) if edge != "R"]


def right(stalk: str) -> list[str]:
    return [stalk[:i] for i, edge in enumerate(stalk) if edge != "B"]


def cases(size: int) -> Iterator[str]:
    """Every garden that takes at most `size` characters to write."""
    for length in range(1, size + 1):
        gardens = ("".join(edges) for edges in product("BRG+", repeat=length))
        yield from (garden for garden in gardens if all(garden.split("+")))
