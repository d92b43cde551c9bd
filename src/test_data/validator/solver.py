"""Answers the queries of `judge_accepts`: by the claim where that speaks, and else by a plain search."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import Any, NamedTuple

import problem
import rules
from grundy import Again, Gain, Named, Outcome, Sum

Parts = tuple[Any, ...]
Search = Generator[tuple[Any, ...], int, int]
"""Yields each question that it needs answered, as a function and its arguments, and returns its own answer."""

LEFT, RIGHT = 0, 1

_answers: dict[tuple[Any, ...], int | None] = {}
"""None stands for a question that is being searched."""


class Move(NamedTuple):
    labels: list[Any]
    gain: int
    again: bool
    to: Any
    """The parts that it leaves, or an outcome."""


def frozen(thing: Any) -> Any:
    if type(thing) in (tuple, list):
        return tuple([item if type(item) is int else frozen(item) for item in thing])
    return frozenset(map(frozen, thing)) if isinstance(thing, (set, frozenset)) else thing


def parts_of(position: Any) -> Parts:
    if isinstance(position, Sum):
        return tuple(part for inner in position.parts for part in parts_of(inner))
    return (frozen(position),)


def call(name: str, part: Any) -> Any:
    function = getattr(rules, name)
    # A cached generator would be used up by its first call.
    function = function.__wrapped__ if hasattr(function, "cache_info") else function
    if hasattr(function, "__code__") and function.__code__.co_argcount == 0:
        return function()
    return function(part) if problem.ARITY == 1 else function(*part)


def moves(part: Any, side: int) -> Iterator[Move]:
    for move in call(problem.MOVES[side], part) or ():
        labels, gain = [], 0
        while isinstance(move, (Gain, Named)):
            if isinstance(move, Gain):
                gain += move.points
            else:
                labels.append(move.label)
            move = move.move
        if isinstance(move, Again):
            yield Move(labels, gain, True, parts_of(move.position))
        else:
            yield Move(labels, gain, False, move if isinstance(move, Outcome) else parts_of(move))


def nimber(part: Any) -> Search:
    reached = set()
    for move in moves(part, LEFT):
        if move.again or isinstance(move.to, Outcome):
            raise TypeError("a game with such moves has no Grundy values")
        reached.add((yield from nim_sum(move.to)))
    return min(set(range(len(reached) + 1)) - reached)


def nim_sum(parts: Parts) -> Search:
    if not problem.IS_NORMAL:
        raise TypeError("only an impartial game under normal play has Grundy values")
    total = 0
    for part in parts:
        total ^= yield nimber, part
    return total


def worth(parts: Parts, side: int) -> Search:
    """The mover's lead in a scoring game, and else 1, 0 or -1."""
    if problem.USES_SUMS:
        return 1 if (yield from nim_sum(parts)) else -1
    best = None
    for move in moves(parts[0], side):
        after = yield from worth_after(move, side)
        best = after if best is None else max(best, after)
    if best is not None:
        return best
    if isinstance(problem.ENDING, int):
        return problem.ENDING
    ending = call(problem.ENDING, parts[0])
    return ending if problem.IS_SCORING else ending.value


def worth_after(move: Move, side: int) -> Search:
    if isinstance(move.to, Outcome):
        return move.to.value
    if move.again:
        return move.gain + (yield worth, move.to, side)
    return move.gain - (yield worth, move.to, RIGHT - side if problem.MOVES[0] != problem.MOVES[1] else side)


def answer(search: Search) -> int:
    """Runs `search` on a stack of its own, since play may be deeper than Python's calls."""
    stack: list[tuple[Any, Search]] = [(None, search)]
    reply: Any = None
    while stack:
        question, search = stack[-1]
        try:
            needed = search.send(reply)
        except StopIteration as done:
            reply = _answers[question] = done.value
            stack.pop()
            continue
        if needed not in _answers:
            reply = _answers[needed] = None
            stack.append((needed, needed[0](*needed[1:])))
        elif (reply := _answers[needed]) is None:
            raise RecursionError("play repeats a position")
    return reply


class Solver:
    """The queries, while the game with these `arguments` is judged."""

    def __init__(self, arguments: tuple[Any, ...]) -> None:
        self.arguments = arguments

    def claimed(self, parts: Parts) -> Any:
        """What the claim says, if `parts` is known to be the start of an input."""
        if not problem.TRUSTS_CLAIM:
            return None
        if problem.HAS_START:
            is_first = parts == parts_of(rules.start(*self.arguments))
            return rules.claim(*self.arguments) if is_first else None
        is_input = len(parts) == 1 and all(call(name, parts[0]) for name in problem.VALID)
        return call("claim", parts[0]) if is_input else None

    def wins(self, position: Any) -> bool:
        claim = self.claimed(parts_of(position))
        if claim is None:
            return answer(worth(parts_of(position), LEFT)) > 0
        if isinstance(claim, Outcome):
            return claim.value > 0
        return claim > 0 if problem.IS_SCORING else claim != 0

    def value(self, position: Any) -> int:
        parts = parts_of(position)
        if type(claim := self.claimed(parts)) is int:
            return claim
        return answer(worth(parts, LEFT) if problem.IS_SCORING else nim_sum(parts))

    def winning_moves(self, position: Any) -> list[Any]:
        parts, winning = parts_of(position), []
        for place, part in enumerate(parts):
            for move in moves(part, LEFT):
                if not isinstance(move.to, Outcome):
                    move = move._replace(to=parts[:place] + move.to + parts[place + 1 :])
                if answer(worth_after(move, LEFT)) > 0:
                    winning.append(spelled(move))
        return winning


def spelled(move: Move) -> Any:
    """A move as the rules would yield it."""
    to = move.to
    if not isinstance(to, Outcome):
        to = to[0] if len(to) == 1 else Sum(*to)
    to = Again(to) if move.again else to
    to = Gain(move.gain, to) if move.gain else to
    return Named(move.labels[0], to) if move.labels else to
