"""The names that a rule file imports, for editors and for running it under CPython."""

from dataclasses import dataclass
from enum import Enum
from typing import Final


class Outcome(Enum):
    """The result of best play for the player to move."""

    LOSE = -1
    DRAW = 0
    WIN = 1


LOSE: Final = Outcome.LOSE
DRAW: Final = Outcome.DRAW
WIN: Final = Outcome.WIN


@dataclass(frozen=True, init=False, repr=False)
class Sum:
    """Independent games side by side; a move is made in one of them."""

    parts: tuple[object, ...]

    def __init__(self, *parts: object) -> None:
        object.__setattr__(self, "parts", parts)

    def __repr__(self) -> str:
        return f"Sum({', '.join(map(repr, self.parts))})"


@dataclass(frozen=True)
class Gain:
    """A move that scores `points` for the mover."""

    points: int
    move: object


@dataclass(frozen=True)
class Again:
    """A move to `position` after which the same player moves again."""

    position: object
