"""A game that keeps its tables between questions."""

from __future__ import annotations

import os
import re
import shlex
import sys
import traceback
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from itertools import product
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, TypedDict, TypeVar

from . import _native, _records, _rules, _spread
from ._results import (
    Check,
    Editorial,
    Failure,
    Figure,
    Guess,
    InterpretedWarning,
    Length,
    Proof,
    Row,
    RulesError,
    Solution,
    Stress,
    Table,
)
from ._rules import Function, Rules

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T")
Inputs = str | Iterable[object]
"""A range such as `"a=0..20"`, or any iterable."""

LACKING = re.compile(r"not (supported|available) in rule files|^(SyntaxError|AttributeError)")
"""The faults of a compiled function that it may not have under CPython."""


class Limits(TypedDict, total=False):
    """The keywords that bound a call."""

    seconds: float
    memory: int
    """In bytes; by default three quarters of what is free."""
    threads: int


class Hooks(TypedDict, total=False):
    """The functions that a rule file could define beside `moves`."""

    left: Function
    right: Function
    start: Function
    result: Function
    score: Function
    cases: Function
    claim: Function
    valid: Function
    show: Function
    show_moves: Function
    features: Function
    symmetries: Function
    judge_input: Function
    judge_output: Function
    judge_accepts: Function


class Variant(Hooks, total=False):
    """The keywords that state a game."""

    set: Mapping[str, object]
    """Constants to replace."""
    misere: bool
    """Let the player who has no move win."""
    position: bool
    """Take the parameters of `moves` in place of those of `start`."""
    trust_symmetries: bool
    """Use `symmetries` in a search of any size, and check only a sample."""


@dataclass(frozen=True)
class Budget:
    seconds: float | None = None
    memory: int | None = None
    threads: int | None = None


@dataclass(frozen=True)
class Trial:
    verdicts: Sequence[str] | None
    time_limit: float
    random: int | None
    seed: int
    many: str | None
    batch: int
    against: str


@dataclass(frozen=True)
class Selection:
    ranges: list[str] = field(default_factory=list)
    size: int | None = None
    listed: Sequence[object] | None = None

    @classmethod
    def of(cls, inputs: Sequence[Inputs], size: int | None) -> Selection:
        """Ranges; or one iterable of inputs; or an iterable for each parameter."""
        ranges = [each for each in inputs if isinstance(each, str)]
        if len(ranges) == len(inputs):
            return cls(ranges, size)
        if ranges:
            raise TypeError("give ranges or iterables, not both")
        return cls(size=size, listed=list(inputs[0] if len(inputs) == 1 else product(*inputs)))


class Game:
    """A game, from a function for its moves, a rule file's path or a built-in game's name.

    Functions are read at once, with the values that they refer to. What one question finds is kept for the next.
    """

    def __init__(
        self, moves: Function | str | PathLike[str] | Rules | None = None, **variant: Unpack[Variant]
    ) -> None:
        self._classes: list[type] = []
        given: dict[str, Any] = dict(variant)
        flags = ("set", "misere", "position", "trust_symmetries")
        options = {name: given.pop(name) for name in flags if name in given}
        if unknown := given.keys() - {*_rules.MARKED, *_rules.UNMARKED}:
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        if isinstance(moves, (str, PathLike, Rules)):
            if given:
                raise TypeError(
                    f"{min(given)!r} goes with a function for the moves; a rule file defines its own"
                )
            self._functions: dict[str, Function] = {}
            self._load(moves if isinstance(moves, Rules) else Rules(*_native.read(moves), **options))
            return
        self._functions = given if moves is None else {"moves": moves, **given}
        if not self._functions or not all(map(callable, self._functions.values())):
            raise TypeError(
                "a game is a function, a rule file's path or a built-in game's name, and each hook a function"
            )
        text, host, reasons = _rules.write(self._functions)
        name = getattr(moves, "__name__", "moves")
        self._load(Rules("game" if name in ("moves", "<lambda>") else name, text, host, **options))
        _warn(reasons)

    def _load(self, rules: Rules) -> None:
        self._rules = rules
        self._bench = _native.Bench(rules)

    def _meet(self, inputs: object) -> None:
        """Compiles the functions again if `inputs` bring classes that they do not name."""
        new = dict.fromkeys(kind for kind in _records.classes_in(inputs) if kind not in self._classes)
        self._classes += new
        if (
            any(f"class {kind.__name__}(" not in (self.source or "") for kind in new)
            and not self._is_hosted()
        ):
            text, host, reasons = _rules.write(self._functions, self._classes)
            self._load(replace(self._rules, text=text, host=host))
            _warn(reasons)

    def _is_hosted(self) -> bool:
        """Whether no function is compiled from its source, as with a rule file."""
        return len(self._rules.host.functions if self._rules.host else ()) >= len(self._functions)

    def _select(self, inputs: Sequence[Inputs], size: int | None) -> Selection:
        selection = Selection.of(inputs, size)
        self._meet(selection.listed)
        return selection

    def _ask(self, question: Callable[[_native.Bench], T]) -> T:
        try:
            return question(self._bench)
        except RulesError as error:
            cause = str(error).partition("\n")[0]
            if self._is_hosted() or self._rules.set or not LACKING.search(cause):
                raise
        text, host, _ = _rules.write(self._functions, compiles=False)
        self._load(replace(self._rules, text=text, host=host))
        answer = question(self._bench)
        _warn([f"the functions run under CPython, which is slower, since when compiled: {cause}"])
        return answer

    @property
    def source(self) -> str | None:
        """The rule file that is run, unless the game is built in."""
        return self._rules.text

    def solve(
        self,
        *input: object,
        value: bool = False,
        all: bool = False,
        distance: bool = False,
        executor: Executor | None = None,
        **limits: Unpack[Limits],
    ) -> Solution:
        """Finds who wins from one input, which has one argument for each parameter, and a best move.

        With `all` it finds every one, with `value` the game's value, and with `distance` the length of best play.
        An `executor` is given a task for each first move.
        """
        budget = Budget(**limits)
        self._meet(input)
        if executor is not None:
            if value or distance:
                raise ValueError("an executor finds the winner or the score, but no value or distance")
            if openings := self._ask(lambda bench: bench.openings(budget, input)):
                return _spread.solve(executor, self._rules, budget, input, openings, all)
        return Solution.read(*self._ask(lambda bench: bench.solve(budget, input, value, all, distance)))

    def table(
        self,
        *inputs: Inputs,
        size: int | None = None,
        executor: Executor | None = None,
        **limits: Unpack[Limits],
    ) -> Table[Row]:
        """Solves many inputs in one search. An `executor` is given a task for each stretch of them."""
        return self._table(self._select(inputs, size), False, executor, Budget(**limits))

    def distances(
        self,
        *inputs: Inputs,
        size: int | None = None,
        executor: Executor | None = None,
        **limits: Unpack[Limits],
    ) -> Table[Length]:
        """The same, for the length of best play."""
        return self._table(self._select(inputs, size), True, executor, Budget(**limits))

    def _table(
        self, selection: Selection, distance: bool, executor: Executor | None, budget: Budget
    ) -> Table[Any]:
        if executor is None:
            rows = self._ask(lambda bench: bench.table(budget, selection, distance))
        else:
            inputs = self._ask(lambda bench: bench.inputs(budget, selection))
            stretches = [Selection(listed=stretch) for stretch in _spread.stretches(inputs)]
            rows = _spread.table(executor, self._rules, budget, stretches, distance)
        return Table(rows, self._rules.name, self._bench.parameters(budget))

    def guess(self, *inputs: Inputs, size: int | None = None, **limits: Unpack[Limits]) -> Guess:
        """Looks for a formula. It chooses its own inputs unless they are named."""
        selection = self._select(inputs, size)
        return Guess(*self._ask(lambda bench: bench.guess(Budget(**limits), selection)))

    def check(self, *inputs: Inputs, size: int | None = None, **limits: Unpack[Limits]) -> Check:
        """Holds the claim against the search; without inputs, on ever larger `cases` for 10 seconds."""
        selection, budget = self._select(inputs, size), Budget(**limits)
        if selection == Selection():
            budget = replace(budget, seconds=limits.get("seconds", 10))
        return Check(*self._ask(lambda bench: bench.check(budget, selection)))

    def prove(self, **limits: Unpack[Limits]) -> Proof:
        """Proves or refutes the claim for every size. Without one, it finds a rule and proves that."""
        return Proof.read(*self._ask(lambda bench: bench.prove(Budget(**limits))))

    def stress(
        self,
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
        **limits: Unpack[Limits],
    ) -> Stress:
        """Runs a contest solution on each input, small ones first, until it is wrong. No shell reads `command`.

        With `random` it draws that many inputs, from ranges of any width, and shrinks a failure.
        With `many` it puts `batch` games in one input, framed so. `against` says where the answers come from.
        """
        name, *arguments = (
            shlex.split(command) if isinstance(command, str) else [os.fspath(word) for word in command]
        )
        selection = self._select(inputs, size)
        trial = Trial(verdicts, time_limit, random, seed, many, batch, against)
        passed, stopped, failure = self._ask(
            lambda bench: bench.stress(Budget(**limits), selection, (name, arguments), trial)
        )
        return Stress(passed, stopped, Failure(*failure) if failure else None)

    def explain(
        self, *input: object, language: Literal["en", "zh"] = "en", **limits: Unpack[Limits]
    ) -> Editorial:
        """Writes an editorial for one input."""
        if language not in ("en", "zh"):
            raise ValueError("the languages are 'en' and 'zh'")
        self._meet(input)
        html, text, figures = self._ask(
            lambda bench: bench.explain(Budget(**limits), input, language == "zh")
        )
        return Editorial(html, text, {name: Figure(svg) for name, svg in figures})


def _warn(reasons: Iterable[str]) -> None:
    """Puts each warning down to the user's line, which Python then shows it for once."""
    frames = enumerate(frame for frame, _ in traceback.walk_stack(sys._getframe()))
    level = next((level for level, frame in frames if frame.f_globals.get("__package__") != __package__), 0)
    for reason in reasons:
        warnings.warn(reason, InterpretedWarning, stacklevel=level + 1)
