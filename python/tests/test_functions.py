"""Games that are given as functions."""

import functools
import importlib.util
import math
import random
import sys
import warnings
from collections import namedtuple
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path

import grundy
import nbclient
import nbformat
import numpy as np
import pytest
from grundy import LOSE, WIN, Gain, InterpretedWarning, Sum

pytestmark = pytest.mark.filterwarnings("error::grundy.InterpretedWarning")

TAKES = [1, 3, 4]
VALUES = [0, 1, 0, 1, 2, 3, 2, 0, 1]
Two = namedtuple("Two", "a b")


def take(n):
    return [n - k for k in TAKES if k <= n]


class Turn(Enum):
    FIRST = 0
    SECOND = 1


@dataclass(frozen=True)
class Heap:
    n: int
    turn: Turn = Turn.FIRST

    def options(self):
        return [replace(self, n=m, turn=Turn(1 - self.turn.value)) for m in take(self.n)]


class Settings:
    takes = (9,)


Settings.takes = (1, 3, 4)


def values(game, **options):
    return [row.grundy for row in grundy.table(game, range(9), **options)]


def taking(takes):
    return lambda n: (n - k for k in takes if k <= n)


def traced(function):
    @functools.wraps(function)
    def wrapper(n):
        return function(n)

    return wrapper


@traced
@functools.cache
def decorated(n, takes=tuple(TAKES)):
    return [n - k for k in takes if math.isqrt(k * k) <= n]


def with_settings(n):
    return [n - k for k in Settings.takes if k <= n]


def take_any(takes, n):
    return [n - k for k in takes if k <= n]


@pytest.mark.parametrize(
    "moves", [take, taking({1, 3, 4}), decorated, with_settings, functools.partial(take_any, TAKES)]
)
def test_a_function_is_compiled_with_what_it_refers_to(moves):
    assert values(moves) == VALUES


def with_numpy(n):
    return (n - np.array(TAKES))[np.array(TAKES) <= n]


def with_bytes(n):
    return [n - k for k in b"\1\3\4" if k <= n]


@pytest.mark.parametrize("moves", [with_numpy, with_bytes, eval("lambda n: take(n)")])
def test_any_other_function_runs_under_cpython_and_says_so_once(moves):
    with pytest.warns(InterpretedWarning, match="under CPython") as said:
        assert values(game := grundy.Game(moves)) == values(game) == VALUES
    assert [warning.filename for warning in said] == [__file__]


def test_source_that_has_changed_is_not_used(tmp_path):
    path = tmp_path / "edited.py"
    path.write_text("def moves(n):\n    return [n - k for k in (1, 3, 4) if k <= n]\n")
    spec = importlib.util.spec_from_file_location("edited", path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    path.write_text("def moves(n):\n    return [n - k for k in (1, 3, 4) if k < n]\n")
    with pytest.warns(InterpretedWarning):
        assert values(module.moves) == VALUES


def hosted(function):
    """The same function with no source."""
    return type(function)(
        function.__code__.replace(co_filename="<lost>"), function.__globals__, closure=function.__closure__
    )


def kayles(n):
    return [Sum(a, n - k - a) for k in (1, 2) for a in range(n - k + 1)]


def coins(row):
    return [Gain(row[0], row[1:]), Gain(row[-1], row[:-1])] if row else []


def nim(piles):
    return [piles._replace(a=k) for k in range(piles.a)] + [Two(piles.a, k) for k in range(piles.b)]


@pytest.mark.parametrize("runs", [lambda function: function, hosted])
def test_both_ways_take_every_kind_of_move(runs):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore" if runs is hosted else "error")
        assert values(runs(kayles)) == [0, 1, 2, 3, 1, 4, 3, 2, 1]
        assert grundy.solve(runs(coins), [3, 9, 1, 2]).score == 7
        [move] = grundy.solve(runs(nim), Two(3, 5)).moves
        assert (type(move), move) == (Two, (3, 3))
        assert grundy.solve(runs(Heap.options), Heap(8)).moves == [Heap(7, Turn.SECOND)]


def test_a_game_that_lacks_a_class_takes_its_fields():
    assert grundy.solve("nim", Two(3, 5)).moves == grundy.solve("nim", (3, 5)).moves


def test_an_exception_under_cpython_is_the_cause():
    with pytest.warns(InterpretedWarning), pytest.raises(grundy.RulesError, match="n=0") as raised:
        grundy.solve(eval("lambda n: [n - n // n]"), 3)
    assert isinstance(raised.value.__cause__, ZeroDivisionError)


def test_a_helper_may_have_the_name_of_a_hook():
    def result(n):
        return take(n)

    with pytest.warns(InterpretedWarning):
        assert values(lambda n: result(n)) == VALUES


def test_a_game_keeps_its_tables():
    calls = []
    with pytest.warns(InterpretedWarning):
        game = grundy.Game(hosted(lambda n: calls.append(n) or take(n)))
    game.solve(500, value=True)
    before = len(calls)
    assert game.solve(400, value=True).grundy == VALUES[400 % 7]
    assert len(calls) - before < 10 < before


def test_the_other_hooks_and_questions():
    def start(piles):
        return Sum(*piles)

    def claim(n):
        return n % 7 not in (0, 3)

    assert grundy.solve(take, [4, 6], start=start).outcome is LOSE
    assert values(take, start=start, position=True) == VALUES
    assert grundy.check(take, range(2), claim=claim)
    wrong = grundy.check(take, iter(range(9)), claim=claim)
    assert (bool(wrong), wrong.counterexample, wrong.claimed) == (False, (2,), True)
    assert grundy.solve(None, 2, left=take, right=taking([2])).outcome_class == "N"
    assert [row.distance for row in grundy.distances(take, range(6))] == [0, 1, 2, 1, 1, 3]
    assert grundy.solve(take, 5, distance=True).distance == 3
    assert "Alice wins" in grundy.explain(take, 5).html


def test_a_claim_is_proved_or_refuted():
    def right(n):
        return n % 7 not in (0, 2)

    def wrong(n):
        return n % 7 not in (0, 2) or n == 700

    proof = grundy.prove(take, claim=right)
    assert proof and proof.certificate
    assert grundy.prove(take, claim=wrong).counterexample == (700,)


def test_no_proof_takes_a_list_for_a_tuple():
    def moves(piles):
        if piles != [701, 1] and piles[0] > 0:
            yield [piles[0] - 1, piles[1]]

    def claim(a):
        return a % 2 == 1

    def start(a):
        return [a, 1]

    assert grundy.solve(moves, 701, start=start).outcome is LOSE
    assert not grundy.prove(moves, start=start, claim=claim, seconds=10)


def test_moves_come_back_from_cpython_as_they_were_given():
    chance = random.Random(0)
    atoms = [*range(-7, 8), *range(250, 262), 2**40, 2**70, True, False, None, "a", (1, 2), ()]
    given = {
        n: [(-1, *chance.choices(atoms, k=chance.randrange(1, 4))) for _ in range(chance.randrange(1, 9))]
        for n in range(200)
    }
    # Run from a string, the function has no source.
    moves = eval("lambda p: given[p] if isinstance(p, int) else []", {"given": given})
    with pytest.warns(grundy.InterpretedWarning):
        game = grundy.Game(moves)
    for n, rows in given.items():
        assert set(map(repr, game.solve(n, all=True).moves)) == set(map(repr, rows))


def test_stress_finds_the_smallest_failure():
    program = [sys.executable, "-c", "print('L' if int(input()) % 7 == 0 else 'W')"]
    assert grundy.stress(take, program, [0, 1, 7], verdicts=["W", "L"], time_limit=60).passed == 3
    failure = grundy.stress(take, program, range(9), verdicts=["W", "L"], time_limit=60).failure
    assert [text.strip() for text in failure[:3]] == ["2", "L", "W"]


def test_stress_draws_wide_inputs_and_frames_many():
    def take_one(n):
        return [n - 1] if n else []

    def parity(n):
        return n % 2

    def run(is_lost, *ranges, **keywords):
        code = f"for n in [int(input()) for _ in range(int(input()))]: print('Lose' if {is_lost} else 'Win')"
        game = grundy.Game(take_one, claim=parity)
        return game.stress(
            [sys.executable, "-c", code], *ranges, time_limit=60, **{"many": "count", **keywords}
        )

    wide = {"random": 20, "against": "claim"}
    assert run("n % 2 == 0", "n=1..10**18", **wide).passed == 20
    assert run("n % 2 == 0", range(30), random=6, batch=3).passed == 6
    count, shrunk = run("n % 2 == 0 or n > 1000", "n=1..10**18", **wide).failure[0].split()
    assert count == "1" and 1000 < int(shrunk) < 10**6
    for wrong in {"many": "lines"}, {"random": 0}, {"against": "proof"}:
        with pytest.raises(ValueError, match=next(iter(wrong))):
            run("True", "n=1..3", **wrong)


def test_a_table_of_results_is_fitted():
    found = grundy.guess({(a, b): a ^ b for a in range(24) for b in range(24)})
    assert (found.status, found(1000, 77)) == ("tested", 1000 ^ 77)
    assert grundy.guess({n: WIN if n % 5 else LOSE for n in range(99)})(1000) in (False, LOSE)


def test_heap_and_calc():
    kayles = grundy.heap("0.77", 200, values=True)
    assert (kayles.period, kayles.preperiod, kayles.values[:6]) == (12, 71, [0, 1, 2, 3, 1, 4])
    assert grundy.calc("-1 + {2|0}").value == "{1|-1}"
    assert grundy.calc("^ > 0") and not grundy.calc("* > 0")
    with pytest.raises(grundy.RulesError):
        grundy.calc("{")


def test_text_in_a_table_stays_text():
    assert "&lt;b&gt;" in grundy.table(lambda word: [], ["<b>"])._repr_html_()


def test_the_notebook_runs_compiled_and_shows_its_results():
    notebook = nbformat.read(Path(__file__).parents[2] / "docs/notebook.ipynb", as_version=4)
    nbclient.execute(notebook)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output for output in outputs if output.output_type != "execute_result"] == []
    assert {"text/html", "image/svg+xml"} <= {kind for output in outputs for kind in output.data}


def test_symmetries_give_the_same_value_trusted_or_not():
    def moves(a, b):
        yield from ((a - k, b) for k in TAKES if k <= a)
        yield from ((a, b - k) for k in TAKES if k <= b)

    def symmetries(a, b):
        yield b, a

    for is_trusted in False, True:
        game = grundy.Game(moves, symmetries=symmetries, trust_symmetries=is_trusted)
        assert game.solve(704, 705, value=True).grundy == VALUES[704 % 7] ^ VALUES[705 % 7]
