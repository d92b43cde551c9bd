"""`grundy table` on the example games, beside the oracle under CPython."""

import json
import math
import sys
from dataclasses import replace
from pathlib import Path

from .measure import CACHE, CASES, HERE, ROOT, Bench, Run, TooSlow, digest, expect
from .report import memory, speedup, table, time

# For each rule file, a size at which the oracle needs a few seconds, if it has one.
# A new example is sized on its first run.
SIZES = CASES / "sizes.json"
ENOUGH_SECONDS, AIM_SECONDS, MOST_SECONDS = 2.0, 3.5, 15
CONTEST_GAMES = [
    "xor_duel",
    "thanos_nim",
    "game_of_stones",
    "industrial_nim",
    "game_of_parity",
    "game_with_powers",
]


def summary(rows: str) -> str:
    """The same for two tables with the same rows, in any order."""
    return digest("\n".join(sorted(json.dumps(json.loads(row), sort_keys=True) for row in rows.splitlines())))


def oracle(bench: Bench, rules: Path, size: int) -> Run:
    """The oracle's run, with the summary of its rows as output. It is kept for `--quick`."""
    kept = CACHE / f"oracle-{rules.stem}-{size}-{digest(rules.read_text())}.json"
    if not (bench.quick and kept.exists()):
        path = f"PYTHONPATH={ROOT / 'python'}"
        run = bench.run(["env", path, sys.executable, HERE / "oracle.py", rules, "--size", size])
        # It has one thread, so its CPU time is its wall time on an idle machine, and holds on a busy one.
        kept.write_text(json.dumps([run.cpu_seconds, run.cpu_seconds, run.megabytes, summary(run.output)]))
    return Run(*json.loads(kept.read_text()))


def find_size(bench: Bench, rules: Path, size: int = 3) -> int:
    bench = replace(bench, cpu_limit=MOST_SECONDS)
    run, step, too_large = oracle(bench, rules, size), 1, sys.maxsize
    while run.seconds < ENOUGH_SECONDS and size + 1 < too_large:
        step = min(step, (too_large - size) // 2)
        try:
            before, run = run, oracle(bench, rules, size + step)
        except TooSlow:
            too_large = size + step
            continue
        if step > 1 and run.output == before.output:
            break  # The game has no more cases.
        size += step
        # Supposing that the time grows exponentially seldom overshoots.
        rate = max(math.log(run.seconds / before.seconds), 0.01) / step
        step = max(1, min(int(math.log(AIM_SECONDS / run.seconds) / rate), 2 * step, size))
    return size


def corpus(bench: Bench) -> bool:
    """`table` on the example and contest games, beside the oracle under CPython"""
    sizes = json.loads(SIZES.read_text())

    def measure(name: str, rules: Path) -> list[object]:
        if name not in sizes:
            sizes[name] = find_size(bench, rules)
            SIZES.write_text(json.dumps(sizes, indent=1, sort_keys=True) + "\n")
        theirs = oracle(bench, rules, sizes[name])
        command = [bench.grundy, "table", rules, "--size", sizes[name], "--format", "jsonl"]
        [ours] = bench.race(command)
        expect(summary(ours.output), theirs.output)
        costs = [time(ours.seconds), memory(ours), time(theirs.seconds), memory(theirs)]
        return [sizes[name], ours.output.count("\n"), *costs, speedup(ours, theirs)]

    files = [*(ROOT / "examples").glob("*.py"), *(ROOT / f"games/{name}.py" for name in CONTEST_GAMES)]
    columns = ["size", "rows", "grundy", "memory", "oracle", "oracle's memory", "speed-up"]
    games = {rules.stem: rules for rules in sorted(files, key=lambda rules: rules.stem)}
    return table(bench, "Tables, beside CPython", columns, games, measure)
