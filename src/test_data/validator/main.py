"""An output validator: `main.py INPUT ANSWER FEEDBACK_DIR < OUTPUT` exits with 42 if `judge_accepts` does."""

from __future__ import annotations

import io
import sys
from pathlib import Path
from typing import Any

import grundy
import problem
import rules
from solver import Solver

ACCEPTED, WRONG = 42, 43
MOST_LINES = 1_000
"""Among many games in one input, the answer to one is looked for in this many lines."""


def accepts(output: str, game: tuple[Any, ...]) -> bool:
    grundy.solver = Solver(game)
    try:
        return bool(rules.judge_accepts(output, *game))
    except (ValueError, IndexError, KeyError):
        return False


def answered(output: str, games: list[tuple[Any, ...]]) -> int:
    """How many of the games have right answers, where `output` must fall into a run of lines for each."""
    lines = io.StringIO(output, newline="\n").readlines()
    # Each entry is a game with the lines that may be its answer. The shortest is tried first.
    untried, begun, most = [(0, 0, 1)], set(), 0
    while untried:
        game, first, end = untried.pop()
        if game + 1 == len(games):
            if accepts("".join(lines[first:]), games[game]):
                return len(games)
        elif end <= len(lines) and end - first <= MOST_LINES:
            untried.append((game, first, end + 1))
            if (game, end) not in begun and accepts("".join(lines[first:end]), games[game]):
                begun.add((game, end))
                untried.append((game + 1, end, end + 1))
                most = max(most, game + 1)
    return most


def main() -> int:
    games = problem.games(Path(sys.argv[1]).read_text(encoding="utf-8"))
    right = answered(sys.stdin.buffer.read().decode(errors="replace"), games)
    if right == len(games):
        return ACCEPTED
    Path(sys.argv[3], "judgemessage.txt").write_text(
        f"judge_accepts rejects the answer to game {right + 1}\n"
    )
    return WRONG


if __name__ == "__main__":
    sys.exit(main())
