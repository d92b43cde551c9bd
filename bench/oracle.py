"""Solves a rule file by the definitions alone, under CPython: slow, and easy to trust.

    oracle.py RULES.py ARG...              one JSON line for the input ARG... (Python literals)
    oracle.py RULES.py --size N            one JSON line for each input of cases(N)
    oracle.py RULES.py --size N --check    compare claim() with the search instead

A line holds "input" (the arguments), "outcome" for the first player, and, where the game has one,
"grundy", "score" or the partizan outcome "class" (L, R, N or P).
"""

import argparse
import ast
import inspect
import json
import runpy
import sys
import threading
from collections import defaultdict
from collections.abc import Callable
from functools import cache, reduce
from operator import xor
from pathlib import Path
from typing import Any

from grundy import DRAW, LOSE, WIN, Again, Gain, Outcome, Sum

OTHER = {"moves": "moves", "left": "right", "right": "left"}


Function = Callable[..., Any]


class NoGrundyValue(Exception):
    """Play can repeat a position, or has a move that is neither a position nor a sum."""


def arity(function: Function) -> int:
    return len(inspect.signature(function).parameters)


def call(function: Function, value: Any) -> Any:
    """Calls `function` with its parameters given as one value."""
    return function(value) if arity(function) == 1 else function(*value)


def parts(position: Any) -> tuple[Any, ...]:
    return position.parts if isinstance(position, Sum) else (position,)


def frozen(value: Any) -> Any:
    """A move or an input in hashable form, with sums flat and in order."""
    if isinstance(value, (list, tuple)):
        return tuple(map(frozen, value))
    if isinstance(value, set):
        return frozenset(value)
    if isinstance(value, Sum):
        return Sum(*sorted((p for part in value.parts for p in parts(frozen(part))), key=repr))
    if isinstance(value, Gain):
        return Gain(value.points, frozen(value.move))
    return Again(frozen(value.position)) if isinstance(value, Again) else value


class Oracle:
    def __init__(self, path: str) -> None:
        self.names = runpy.run_path(str(path))
        self.first = "moves" if "moves" in self.names else "left"
        calls = {
            ast.unparse(node.func).split(".")[-1]
            for node in ast.walk(ast.parse(Path(path).read_bytes()))
            if isinstance(node, ast.Call)
        }
        self.scoring = "score" in self.names or "Gain" in calls
        self.single = {name: arity(f) == 1 for name, f in self.names.items() if name in OTHER}
        self.outcomes: dict[Any, Outcome] = {end: end for end in Outcome}
        self.open: set[Any] = set()
        self.grundy, self.points = cache(self.find_grundy), cache(self.find_points)

    def options(self, position: Any, side: str) -> list[Any]:
        """The moves from a position, with a sum played as one game."""
        if isinstance(position, Sum):
            rest = position.parts
            return [
                frozen(Sum(*rest[:i], after, *rest[i + 1 :]))
                for i, part in enumerate(rest)
                for after in self.options(part, side)
            ]
        moves = self.names[side]
        return list(map(frozen, (moves(position) if self.single[side] else moves(*position)) or ()))

    def find_grundy(self, position: Any) -> int:
        if isinstance(position, Sum):
            return reduce(xor, map(self.grundy, position.parts), 0)
        if position in self.open or isinstance(position, (Outcome, Again)):
            raise NoGrundyValue
        self.open.add(position)
        seen = {self.grundy(after) for after in self.options(position, "moves")}
        self.open.remove(position)
        return next(g for g in range(len(seen) + 1) if g not in seen)

    def find_points(self, position: Any, side: str) -> Any:
        def worth(move: Any) -> Any:
            if isinstance(move, Gain):
                return move.points + worth(move.move)
            return (
                self.points(move.position, side)
                if isinstance(move, Again)
                else -self.points(move, OTHER[side])
            )

        if options := self.options(position, side):
            return max(map(worth, options))
        return call(self.names["score"], position) if "score" in self.names else 0

    def stuck(self, position: Any) -> Outcome:
        """The result for a player with no move."""
        if "result" not in self.names:
            return LOSE
        result = self.names["result"]
        return Outcome(
            result(*[None] * arity(result)) if isinstance(position, Sum) else call(result, position)
        )

    def successors(self, position: Any, side: str) -> set[Any]:
        """Nodes one move on. An extra turn passes through a node whose only move hands the turn back."""
        if isinstance(position, Again):
            return {(position.position, OTHER[side])}
        return {
            Outcome(-move.value) if isinstance(move, Outcome) else (move, OTHER[side])
            for move in self.options(position, side)
        }

    def outcome(self, root: Any) -> Outcome:
        """Retrograde analysis of all that the node `root` reaches; what stays undecided is a draw."""
        known, parents, unrefuted, decided = self.outcomes, defaultdict(list), {}, []
        stack, met = [root], {root}
        while stack:
            node = stack.pop()
            if node not in known:
                successors = self.successors(*node)
                unrefuted[node] = len(successors)
                if not successors:
                    known[node] = self.stuck(node[0])
                for after in successors:
                    parents[after].append(node)
                stack += successors - met
                met |= successors
            if node in known:
                decided.append(node)
        for node in decided:
            for parent in parents[node]:
                unrefuted[parent] -= known[node] is WIN
                if parent not in known and (known[node] is LOSE or not unrefuted[parent]):
                    known[parent] = WIN if known[node] is LOSE else LOSE
                    decided.append(parent)
        for node in met:
            known.setdefault(node, DRAW)
        return known[root]

    def solve(self, given: Any) -> dict[str, Any]:
        root = frozen(call(self.names["start"], given)) if "start" in self.names else given
        if self.scoring:
            points = self.points(root, self.first)
            return {"outcome": Outcome((points > 0) - (points < 0)).name.lower(), "score": points}
        if self.first == "moves" and "result" not in self.names:
            try:
                self.open = set()
                value = self.grundy(root)
                return {"outcome": "win" if value else "lose", "grundy": value}
            except NoGrundyValue:
                pass
        outcome = self.outcome((root, self.first))
        truth = {"outcome": outcome.name.lower()}
        if self.first == "left" and DRAW not in (outcome, second := self.outcome((root, "right"))):
            truth["class"] = ["PR", "LN"][outcome is WIN][second is WIN]
        return truth

    def claim_holds(self, given: Any, truth: dict[str, Any]) -> bool:
        said = call(self.names["claim"], given)
        if isinstance(said, bool):
            return said == bool(truth["outcome"] == "win")
        if isinstance(said, Outcome):
            return bool(said.name.lower() == truth["outcome"])
        return bool(said == truth["score" if self.scoring else "grundy"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rules")
    parser.add_argument("args", nargs="*", type=ast.literal_eval)
    parser.add_argument("--size", type=int)
    parser.add_argument("--check", action="store_true")
    asked = parser.parse_args()
    oracle = Oracle(asked.rules)
    single = arity(oracle.names.get("start") or oracle.names[oracle.first]) == 1
    inputs = (
        oracle.names["cases"](asked.size)
        if asked.size is not None
        else [asked.args[0] if single else asked.args]
    )
    count = 0
    for count, given in enumerate(map(frozen, inputs), 1):
        truth = oracle.solve(given)
        if not asked.check:
            print(json.dumps({"input": [given] if single else given, **truth}, default=sorted))
        elif not oracle.claim_holds(given, truth):
            print(f"claim fails at {given!r}: the search gives {truth}")
            return 1
    if asked.check:
        print(f"claim holds on {count} inputs")
    return 0 if count else 2


if __name__ == "__main__":
    sys.setrecursionlimit(10**6)
    threading.stack_size(1 << 30)
    status: list[int] = []
    worker = threading.Thread(target=lambda: status.append(main()))
    worker.start()
    worker.join()
    sys.exit(status[0] if status else 2)
