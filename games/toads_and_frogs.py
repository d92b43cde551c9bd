"""Left's toads go right along a strip, and Right's frogs go left.

In a strip such as TT..FF, a toad (T) or a frog (F) steps onto an empty square, or hops over one enemy
onto one. A player with no move loses.
"""

from collections.abc import Iterator
from itertools import product


def start(strip: str) -> str:
    assert all(square in "TF." for square in strip), "write a strip with T, F and . alone"
    return strip


def rewritten(strip: str, old: str, new: str) -> Iterator[str]:
    for i in range(len(strip)):
        if strip.startswith(old, i):
            yield strip[:i] + new + strip[i + len(old) :]


def left(strip: str) -> Iterator[str]:
    yield from rewritten(strip, "T.", ".T")
    yield from rewritten(strip, "TF.", ".FT")


def right(strip: str) -> Iterator[str]:
    yield from rewritten(strip, ".F", "F.")
    yield from rewritten(strip, ".TF", "FT.")


def cases(size: int) -> Iterator[str]:
    for length in range(1, size + 1):
        yield from ("".join(squares) for squares in product("T.F", repeat=length))
