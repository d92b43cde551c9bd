"""The contest games, through `grundy judge`."""

import random
from collections.abc import Callable

from .measure import CASES, Bench, compiled, expect
from .report import memory, speedup, table, time


def row(count: int, draw: Callable[[], object], gap: str = " ") -> str:
    return gap.join(str(draw()) for _ in range(count)) + "\n"


def duels(games: int, n: int, draw: Callable[[], int]) -> str:
    return f"{games}\n" + "".join(f"{n}\n" + row(n, draw) for _ in range(games))


def contest(bench: Bench) -> bool:
    """`judge` at the contest limits, beside the usual C++ solutions; then past the limits"""
    pick = random.Random(1).randint

    def judge(name: str, text: str, *others: list[object]) -> list[object]:
        (source := bench.scratch / "input").write_text(text)
        ours, *theirs = bench.race([bench.grundy, "judge", name.split()[0]], *others, stdin=source)
        cells: list[object] = [time(ours.seconds), memory(ours)]
        for run in theirs:
            expect(ours.output, run.output)
            cells += [time(run.seconds), memory(run), speedup(ours, run)]
        return cells

    def beside_cpp(name: str, text: str) -> list[object]:
        return judge(name, text, [compiled(CASES / f"contest/{name.split()[0]}.cpp")])

    at_limits = {
        "xor-duel random": duels(10, 20, lambda: pick(1, 10**5)),
        "xor-duel dense": duels(10, 20, lambda: pick(1, 255) | pick(1, 255)),
        "thanos-nim": "50\n" + row(50, lambda: pick(1, 50)),
        "game-of-stones": "1000000\n" + row(10**6, lambda: pick(1, 60), "\n"),
        "industrial-nim": "100000\n" + row(10**5, lambda: f"{pick(1, 10**16)} {pick(1, 10**16)}", "\n"),
        "game-of-parity": "200000 777\n" + row(200_000, lambda: pick(1, 10**6)),
    }
    beyond = {
        "xor-duel n = 32, random": duels(1, 32, lambda: pick(1, 10**5)),
        "xor-duel n = 32, dense": duels(1, 32, lambda: pick(1, 255)),
        "xor-duel n = 40, random": duels(1, 40, lambda: pick(1, 10**5)),
        "game-with-powers n = 10^9": f"{10**9}\n",
        "game-with-powers n = 2^64 - 1": f"{2**64 - 1}\n",
    }
    columns = ["grundy", "memory", "C++", "C++ memory", "speed-up"]
    right = table(bench, "Contest games at their limits", columns, at_limits, beside_cpp)
    return table(bench, "Contest games, further", columns[:2], beyond, judge) and right
