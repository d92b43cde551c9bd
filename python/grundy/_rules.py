"""What the library loads for a game: a rule file, or the one that some functions amount to."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from types import FunctionType, MethodType, ModuleType
from typing import Any

from . import _moves, _records, _source

Function = Callable[..., Any]

MARKED = ("valid", "show", "show_moves", "features", "symmetries", "judge_output", "judge_accepts")
UNMARKED = ("moves", "left", "right", "start", "result", "score", "cases", "claim", "judge_input")
YIELDING = ("moves", "left", "right", "cases", "symmetries", "show_moves")


@dataclass
class Host:
    """The functions that CPython runs, each with whether it yields; and which of `Sum` and `Gain` they name."""

    functions: list[tuple[Function, bool]] = field(default_factory=list)
    mentions: list[str] = field(default_factory=list)
    gives_moves: bool = False


@dataclass(frozen=True)
class Rules:
    """A game as the library takes it. A built-in game has no text."""

    name: str
    text: str | None
    host: Host | None = None
    set: Mapping[str, object] = field(default_factory=dict)
    misere: bool = False
    position: bool = False
    trust_symmetries: bool = False


def write(
    functions: Mapping[str, Function], classes: Iterable[type] = (), compiles: bool = True
) -> tuple[str, Host | None, list[str]]:
    """A rule file with these functions and classes, the functions that it calls under CPython, and why it does."""
    program, reasons = _source.Program(), {}
    try:
        for kind in classes:
            program = program.extended(kind.__name__, kind)
    except _source.NotCompilable:
        compiles = False
    for name, function in functions.items():
        try:
            if not compiles:
                raise _source.NotCompilable("rule files lack something that it uses")
            program = program.extended(name, function)
        except _source.NotCompilable as reason:
            reasons[name] = f"`{name}` runs under CPython, which is slower, since {reason}"
    # A helper that happens to have a hook's name must not be taken for that hook.
    if compiles and any(
        name in program.bound for name in (*UNMARKED, "VERDICTS") if name not in functions or name in reasons
    ):
        text, host, _ = write(functions, compiles=False)
        return (
            text,
            host,
            ["the functions run under CPython, which is slower, since a helper has the name of a hook"],
        )
    host = Host(gives_moves="moves" in reasons or {"left", "right"} <= reasons.keys())
    for name in reasons:
        program.statements.append(_stub(name, functions[name], host))
    program.statements += [f"from grundy import {name}\n_named = {name}" for name in host.mentions]
    if marked := [name for name in functions if name in MARKED]:
        program.statements += ["from grundy import hook as _hook", *(f"_hook({name})" for name in marked)]
    return program.text(), host if reasons else None, list(reasons.values())


def _stub(name: str, function: Function, host: Host) -> str:
    """A definition that hands its arguments to `function`."""
    named = _named_by(function, {})
    host.mentions += [
        kind.__name__
        for kind in (_moves.Sum, _moves.Gain)
        if id(kind) in named and kind.__name__ not in host.mentions
    ]
    for value in named.values():
        if isinstance(value, type) and _records.field_names(value):
            _records.register(value)
    parameters, passed = [], [str(len(host.functions))]
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is parameter.VAR_POSITIONAL:
            parameters.append(f"*{parameter.name}")
            passed.append(f"*{parameter.name}")
        elif parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            # Any other default, such as a graph, stays with the function, and so do the parameters after it.
            has_default = parameter.default is not parameter.empty
            if has_default and type(parameter.default) not in (int, bool, str, type(None)):
                break
            parameters.append(parameter.name + (f"={parameter.default!r}" if has_default else ""))
            passed.append(parameter.name)
    call = f"__host__({', '.join(passed)})"
    if name == "features":
        function, call = functools.partial(_items, function), f"dict({call})"
    host.functions.append((function, name in YIELDING))
    return f"def {name}({', '.join(parameters)}):\n    return {call}"


def _items(function: Function, *arguments: object) -> list[tuple[str, object]]:
    return list(function(*arguments).items())


def _named_by(value: Any, found: dict[int, object]) -> dict[int, object]:
    """Adds to `found` the functions and classes that a call of `value` may come to, as far as names tell."""
    if id(value) in found or isinstance(value, ModuleType):
        return found
    found[id(value)] = value
    inner: list[object] = []
    if isinstance(value, FunctionType):
        if "site-packages" not in value.__code__.co_filename:
            inner += _source.references(value).values()
            names = {name for code in _source.codes(value.__code__) for name in code.co_names}
            inner += [getattr(_moves, name) for name in names & {"Sum", "Gain"}]
    elif isinstance(value, functools.partial):
        inner += [value.func, *value.args]
    elif isinstance(value, MethodType):
        inner += [value.__func__, value.__self__]
    elif isinstance(value, type):
        inner += [member for member in vars(value).values() if isinstance(member, FunctionType)]
    elif hasattr(value, "__dict__"):
        inner += [type(value), vars(value).get("__wrapped__")]
    for each in inner:
        _named_by(each, found)
    return found
