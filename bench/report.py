"""Markdown tables, printed a row at a time."""

from collections.abc import Callable, Mapping, Sequence
from statistics import geometric_mean
from typing import TypeVar

from .measure import Bench, Failure, Run

Case = TypeVar("Case")


class Ratio(float):
    """How many times faster grundy is."""

    def __str__(self) -> str:
        return f"{self:.{0 if self >= 100 else 1 if self >= 10 else 2}f}x"


def speedup(ours: Run, theirs: Run) -> Ratio:
    return Ratio(theirs.seconds / ours.seconds)


def time(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def memory(run: Run) -> str:
    return f"{run.megabytes:.0f} MB"


def table(
    bench: Bench,
    title: str,
    columns: Sequence[str],
    cases: Mapping[str, Case],
    measure: Callable[[str, Case], Sequence[object]],
) -> bool:
    """Prints a row for each wanted case, then sums up each column of ratios. Tells whether none failed."""

    def line(cells: Sequence[object]) -> None:
        print("|", " | ".join(str(cell).replace("|", "\\|") for cell in cells), "|", flush=True)

    wanted = {name: case for name, case in cases.items() if bench.wants(name)}
    if not wanted:
        return True
    print(f"\n## {title}\n")
    line(["case", *columns])
    line(["---", *["--:"] * len(columns)])
    rows = {}
    for name, case in wanted.items():
        try:
            rows[name] = measure(name, case)
            line([name, *rows[name]])
        except Failure as why:
            line([name, f"FAILED: {why}", *[""] * (len(columns) - 1)])
    for i, column in enumerate(columns):
        ratios = sorted((cell, name) for name, row in rows.items() if isinstance(cell := row[i], Ratio))
        if len(ratios) > 2:
            mean = Ratio(geometric_mean(ratio for ratio, _ in ratios))
            worst = ", ".join(f"{name} {ratio}" for ratio, name in ratios[: 5 if len(ratios) > 20 else 1])
            print(
                f"\n{column.capitalize()}: geometric mean {mean} over {len(ratios)} of {len(wanted)}; least {worst}."
            )
    return len(rows) == len(wanted)
