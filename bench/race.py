"""Rule files beside C++ searches of the same games."""

import json

from .measure import CASES, Bench, Run, compiled, expect, installed
from .report import memory, speedup, table, time

# Each game's arguments, and arguments with about ten times as many positions.
RACES = {
    "wythoff": ("700 900 --value", "2214 2846 --value"),
    "subtract_square": ("1000000 --value", "10000000 --value"),
    "unequal_split": ("60000 --value", "600000 --value"),
    "long_chain": ("50000000 --value", "500000000 --value"),
    "half_the_piles": ("5,6,7,8,9,10 --value", "10,11,12,13,14,15 --value"),
    "chomp": ("8 14 --value", "10 15 --value"),
    "cram": ("3 9", "4 8"),
    "flip_pairs": ("32", "37"),
    "take_an_end": ("10000", "31623"),
    "strike_multiples": ("30 --value", "36 --value"),
    "circle_race": ("2003 3 1700", "6337 3 1700"),
}
COLUMNS = [
    "one thread",
    "all threads",
    "memory",
    "theirs",
    "their memory",
    "speed-up on one",
    "speed-up on all",
]


def solve(bench: Bench, game: str, arguments: str) -> list[object]:
    return [bench.grundy, "solve", CASES / f"race/{game}.py", *arguments.split(), "--json"]


def answer(run: Run) -> str:
    """What the C++ programs print."""
    said = json.loads(run.output)
    return str(next(said[key] for key in ("grundy", "score", "outcome") if key in said))


def beside(bench: Bench, ours: list[object], rival: list[object], wanted: str | None = None) -> list[object]:
    one, every, theirs = bench.race([*ours, "--threads", 1], ours, rival)
    for run in one, every:
        expect(answer(run), wanted or theirs.output.strip())
    costs = [time(one.seconds), time(every.seconds), memory(every), time(theirs.seconds), memory(theirs)]
    return [*costs, speedup(one, theirs), speedup(every, theirs)]


def beside_cpp(bench: Bench, title: str, folder: str, flags: str) -> bool:
    def measure(game: str, arguments: str) -> list[object]:
        rival = compiled(CASES / f"{folder}/{game}.cpp", flags)
        return beside(bench, solve(bench, game, arguments), [rival, *arguments.split()])

    games = {game: jobs[0] for game, jobs in RACES.items() if (CASES / f"{folder}/{game}.cpp").exists()}
    return table(bench, f"{title} (g++ {flags})", COLUMNS, games, measure)


def race(bench: Bench) -> bool:
    """`solve` on eleven rule files, beside what a strong contestant writes in C++"""
    return beside_cpp(bench, "Beside a contestant's C++", "race", "-O2")


def limit(bench: Bench) -> bool:
    """three of those games, beside C++ tuned for that game alone"""
    return beside_cpp(bench, "Beside tuned C++", "limit", "-O3 -march=native")


def igsolve(bench: Bench) -> bool:
    """Chomp on 12 by 12, beside the dedicated solver igsolve"""

    def measure(_: str, value: str) -> list[object]:
        rival = [installed("igsolve", "0.1.2"), "-m", "def", "chomp-sl", "-r", 12, "-c", 12]
        return beside(bench, solve(bench, "chomp", "12 12 --value"), rival, value)

    return table(bench, "Beside igsolve 0.1.2", COLUMNS, {"chomp 12 12": "41"}, measure)


def growth(bench: Bench) -> bool:
    """the race games with about ten times as many positions"""

    def measure(game: str, jobs: tuple[str, str]) -> list[object]:
        small, large = bench.race(*(solve(bench, game, job) for job in jobs))
        few, many = (json.loads(run.output)["positions"] for run in (small, large))
        factors = many / few, large.seconds / small.seconds, large.megabytes / small.megabytes
        return [f"`{jobs[1]}`", time(large.seconds), memory(large), *(f"{factor:.1f}" for factor in factors)]

    columns = ["arguments", "time", "memory", "times the positions", "times the time", "times the memory"]
    return table(bench, "Growth", columns, RACES, measure)
