"""One question of a game in one call. Each function is the method of `Game` that has its name."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

from ._fitting import fit
from ._game import Game, Inputs, Limits, Variant
from ._moves import Outcome
from ._results import Check, Editorial, Guess, Length, Proof, Row, Solution, Stress, Table
from ._rules import Function

if TYPE_CHECKING:
    from typing_extensions import Unpack

Stated = Game | Function | str | PathLike[str] | None
"""A game, the function for its moves, a rule file's path or a built-in game's name; None beside `left` and `right`."""


class Options(Variant, Limits, total=False):
    """The keywords that every function takes."""


def _open(game: Stated, options: Options) -> tuple[Game, Limits]:
    rest: Any = dict(options)
    limits: Any = {name: rest.pop(name) for name in Limits.__annotations__ if name in rest}
    if isinstance(game, Game) and rest:
        raise TypeError(f"unexpected keyword argument {min(rest)!r}: a Game has its rules already")
    return game if isinstance(game, Game) else Game(game, **rest), limits


def solve(
    game: Stated,
    *input: object,
    value: bool = False,
    all: bool = False,
    distance: bool = False,
    executor: Executor | None = None,
    **options: Unpack[Options],
) -> Solution:
    """Finds who wins from one input, and a best move."""
    opened, limits = _open(game, options)
    return opened.solve(*input, value=value, all=all, distance=distance, executor=executor, **limits)


def table(
    game: Stated,
    *inputs: Inputs,
    size: int | None = None,
    executor: Executor | None = None,
    **options: Unpack[Options],
) -> Table[Row]:
    """Solves many inputs in one search: ranges such as `"a=0..20"`, iterables, or `cases(size)`."""
    opened, limits = _open(game, options)
    return opened.table(*inputs, size=size, executor=executor, **limits)


def distances(
    game: Stated,
    *inputs: Inputs,
    size: int | None = None,
    executor: Executor | None = None,
    **options: Unpack[Options],
) -> Table[Length]:
    """The same, for the length of best play."""
    opened, limits = _open(game, options)
    return opened.distances(*inputs, size=size, executor=executor, **limits)


def guess(
    game: Stated | Mapping[Any, bool | int | Outcome],
    *inputs: Inputs,
    size: int | None = None,
    **options: Unpack[Options],
) -> Guess:
    """Looks for a formula for a game, or for a table that maps inputs to results."""
    if isinstance(game, Mapping):
        opened, limits = _open(fit(game), options)
        found = opened.guess(*(inputs or [game]), size=size, **limits)
        # Nothing is known of the inputs that the table lacks.
        return replace(found, status="tested") if found.status == "proved" else found
    opened, limits = _open(game, options)
    return opened.guess(*inputs, size=size, **limits)


def check(game: Stated, *inputs: Inputs, size: int | None = None, **options: Unpack[Options]) -> Check:
    """Holds the claim against the search."""
    opened, limits = _open(game, options)
    return opened.check(*inputs, size=size, **limits)


def prove(game: Stated, **options: Unpack[Options]) -> Proof:
    """Proves or refutes the claim for every size."""
    opened, limits = _open(game, options)
    return opened.prove(**limits)


def stress(
    game: Stated,
    command: str | Sequence[str | PathLike[str]],
    *inputs: Inputs,
    size: int | None = None,
    verdicts: Sequence[str] | None = None,
    time_limit: float = 2,
    random: int | None = None,
    seed: int = 0,
    many: Literal["count", "eof", "zeros"] | None = None,
    batch: int = 10,
    against: Literal["search", "claim"] = "search",
    **options: Unpack[Options],
) -> Stress:
    """Holds a contest solution against the search."""
    opened, limits = _open(game, options)
    return opened.stress(
        command,
        *inputs,
        size=size,
        verdicts=verdicts,
        time_limit=time_limit,
        random=random,
        seed=seed,
        many=many,
        batch=batch,
        against=against,
        **limits,
    )


def explain(
    game: Stated, *input: object, language: Literal["en", "zh"] = "en", **options: Unpack[Options]
) -> Editorial:
    """Writes an editorial for one input."""
    opened, limits = _open(game, options)
    return opened.explain(*input, language=language, **limits)
