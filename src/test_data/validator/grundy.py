"""The names that a rule file imports from `grundy`, for a judge that lacks it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any

__all__ = ["DRAW", "LOSE", "WIN", "Again", "Gain", "Named", "Sum", "hook", "value", "winning_moves", "wins"]

Outcome = Enum("Outcome", {"LOSE": -1, "DRAW": 0, "WIN": 1})
LOSE, DRAW, WIN = Outcome

solver: Any = None
"""What answers the queries, for the game that is being judged."""


@dataclass(frozen=True, init=False)
class Sum:
    parts: tuple[Any, ...]

    def __init__(self, *parts: Any) -> None:
        object.__setattr__(self, "parts", parts)


@dataclass(frozen=True)
class Gain:
    points: int
    move: Any


@dataclass(frozen=True)
class Again:
    position: Any


@dataclass(frozen=True)
class Named:
    label: Any
    move: Any


def hook(function: Any) -> Any:
    return function


def wins(position: Any) -> Any:
    return _ask(solver.wins, position)


def value(position: Any) -> Any:
    return _ask(solver.value, position)


def winning_moves(position: Any) -> Any:
    return _ask(solver.winning_moves, position)


def _ask(query: Callable[[Any], Any], position: Any) -> Any:
    try:
        return query(position)
    except Exception as error:
        # A fault of the rules must end in a judge error, and not be taken for an unreadable output.
        raise SystemExit(f"the solver failed at {position!r}: {error!r}") from error


def graphs(*arguments: Any) -> Any:
    raise SystemExit("only `cases` may list shapes in a validator")


grids = partitions = trees = graphs
