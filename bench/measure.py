"""Running programs under a clock."""

import hashlib
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
CASES = HERE / "cases"
# Compiled baselines, installed peers and the oracle's times.
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "grundy-bench"
# A program this slow is timed once, since repeats would change its figure little.
SLOW_SECONDS = 2.5

Command = Sequence[object]


class Failure(Exception):
    """A program failed, or gave a wrong answer."""


class TooSlow(Failure):
    """A program used up its CPU time."""


@dataclass(frozen=True)
class Run:
    """What a whole process cost, and what it printed."""

    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


@dataclass(frozen=True)
class Bench:
    """The settings of one run of the benchmark."""

    grundy: Path
    scratch: Path
    only: Sequence[str]
    repeats: int
    cpu_limit: int
    quick: bool

    def wants(self, name: str) -> bool:
        return not self.only or any(part in name for part in self.only)

    def run(self, command: Command, stdin: Path = Path(os.devnull)) -> Run:
        """Runs a command once. Its output goes to a file, so that no reader slows it."""
        report, output = self.scratch / "report", self.scratch / "output"
        timed = [compiled(HERE / "timed.cpp"), report, self.cpu_limit, *command]
        with stdin.open("rb") as source, output.open("wb") as sink:
            done = subprocess.run(
                list(map(str, timed)), stdin=source, stdout=sink, stderr=subprocess.PIPE, check=False
            )
        seconds, cpu_seconds, kilobytes = map(float, report.read_text().split())
        if done.returncode == 128 + signal.SIGKILL and cpu_seconds > 0.9 * self.cpu_limit:
            raise TooSlow(f"over {self.cpu_limit} s")
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise Failure(f"{Path(str(command[0])).name} exits {done.returncode}: {said[:120]}")
        return Run(seconds, cpu_seconds, kilobytes / 1024, output.read_text())

    def race(self, *commands: Command, stdin: Path = Path(os.devnull)) -> list[Run]:
        """The best run of each command. They take turns, so that a busy spell slows all alike."""
        best = [self.run(command, stdin) for command in commands]
        for _ in range(self.repeats - 1):
            for i, command in enumerate(commands):
                if best[i].seconds < SLOW_SECONDS:
                    best[i] = min(best[i], self.run(command, stdin), key=lambda run: run.seconds)
        return best


def expect(got: object, wanted: object) -> None:
    if got != wanted:
        raise Failure(f"got {str(got)[:60]!r}, wanted {str(wanted)[:60]!r}")


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def prepare(*command: object) -> None:
    """Runs a step of building or installing."""
    if subprocess.run(list(map(str, command)), stdout=sys.stderr, cwd=ROOT, check=False).returncode:
        raise Failure(f"could not run {' '.join(map(str, command))}")


def compiled(source: Path, flags: str = "-O2") -> Path:
    binary = CACHE / f"{source.stem}-{digest(flags + source.read_text())}"
    if not binary.exists():
        prepare("g++", *flags.split(), "-std=c++17", "-w", source, "-o", binary)
    return binary


def installed(crate: str, version: str) -> Path:
    """A peer from crates.io, built for this machine's instructions."""
    binary = CACHE / "bin" / crate
    if not binary.exists():
        prepare(
            "env", "RUSTFLAGS=-Ctarget-cpu=native", "cargo", "install", f"{crate}@{version}", "--root", CACHE
        )
    return binary
