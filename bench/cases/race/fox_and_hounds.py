"""Hounds step diagonally forward and the fox in any diagonal direction. Whoever cannot move loses."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Chase:
    size: int
    fox: tuple
    hounds: frozenset
    fox_to_move: bool


def start(size):
    return Chase(size, (size - 1, 0), frozenset((0, c) for c in range(1, size, 2)), True)


def is_free(chase, cell):
    r, c = cell
    return 0 <= r < chase.size and 0 <= c < chase.size and cell != chase.fox and cell not in chase.hounds


def moves(chase):
    if chase.fox_to_move:
        r, c = chase.fox
        for to in (r - 1, c - 1), (r - 1, c + 1), (r + 1, c - 1), (r + 1, c + 1):
            if is_free(chase, to):
                yield replace(chase, fox=to, fox_to_move=False)
    else:
        for r, c in chase.hounds:
            for to in (r + 1, c - 1), (r + 1, c + 1):
                if is_free(chase, to):
                    yield replace(chase, hounds=chase.hounds - {(r, c)} | {to}, fox_to_move=True)
