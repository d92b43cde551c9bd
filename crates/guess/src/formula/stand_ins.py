"""Stand-ins for the built-in functions that formulas call, for a rule file that hides one."""

from collections.abc import Callable, Iterable
from typing import Any


def abs(n: Any) -> Any:
    return -n if n < 0 else n


def all(flags: Iterable[Any]) -> Any:
    return not [flag for flag in flags if not flag]


def any(flags: Iterable[Any]) -> Any:
    return [flag for flag in flags if flag] != []


def bin(n: Any) -> Any:
    return f"{n:#b}"


def enumerate(items: Iterable[Any], first: Any = 0) -> Any:
    for item in items:
        yield first, item
        first += 1


def int(digit: Any) -> Any:
    return digit + 0 if digit in (0, 1) else "0123456789".index(digit)


def len(items: Iterable[Any]) -> Any:
    return [0 for _ in items].count(0)


def list(items: Iterable[Any]) -> Any:
    return [*items]


def map(function: Callable[[Any], Any], items: Iterable[Any]) -> Any:
    return [function(item) for item in items]


def max(items: Any, other: Any = None, default: Any = None) -> Any:
    return (sorted(items if other is None else (items, other)) or [default])[-1]


def min(items: Any, other: Any = None, default: Any = None) -> Any:
    return (sorted(items if other is None else (items, other)) or [default])[0]


def range(end: Any) -> Any:
    return [i for i, _ in enumerate([0] * end)]


def set(items: Iterable[Any]) -> Any:
    return {*items}


def sorted(items: Iterable[Any], reverse: Any = False) -> Any:
    ordered = [*items]
    ordered.sort(reverse=reverse)
    return ordered


def str(n: Any) -> Any:
    return f"{n}"


def sum(items: Iterable[Any]) -> Any:
    total = 0
    for item in items:
        total += item
    return total


def zip(a: Any, b: Any) -> Any:
    return [(x, b[i]) for i, x in enumerate(a[: len(b)])]
