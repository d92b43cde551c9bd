"""Domineering as anyone would first write it: the set of free cells, never split into regions."""

from collections.abc import Iterator

Board = frozenset[tuple[int, int]]


def start(rows: int, cols: int) -> Board:
    return frozenset((r, c) for r in range(rows) for c in range(cols))


def left(free: Board) -> Iterator[Board]:
    for r, c in free:
        if (r + 1, c) in free:
            yield free - {(r, c), (r + 1, c)}


def right(free: Board) -> Iterator[Board]:
    for r, c in free:
        if (r, c + 1) in free:
            yield free - {(r, c), (r, c + 1)}
