"""Runs the main commands of a built program, on any system: `python tests/smoke.py [wine] PROGRAM`."""

import json
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
*LAUNCHER, PROGRAM = sys.argv[1:-1] + [str(Path(sys.argv[-1]).resolve())]
TAKE = "def moves(n):\r\n    return [n - k for k in (1, 2) if k <= n]\r\n"


def wide_frame(count: int) -> str:
    """Rules that hold `count` numbers at once. Each comes from the one before, and they are used from the last."""
    made = [f"    x{i + 1} = (x{i} * 5 + {i}) & 1023\n" for i in range(count)]
    used = [f"    total = (total * 3 + x{i}) & 1023\n" for i in range(count, -1, -1)]
    body = "".join(made + used)
    return (
        f"def moves(x0):\n    total = 0\n{body}    if x0:\n        yield x0 - 1\n        yield total % x0\n"
    )


class Commands(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(suffix=" 局")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.write("take.py", TAKE)

    def write(self, name, text):
        (self.folder / name).write_bytes(text.encode())

    def grundy(self, line, *rest, status=0, given=""):
        command = [*LAUNCHER, PROGRAM, *line.split(), *rest]
        ran = subprocess.run(
            command,
            cwd=self.folder,
            input=given,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
            check=False,
        )
        self.assertEqual(ran.returncode, status, f"{line}\n{ran.stdout}{ran.stderr}")
        return ran.stdout + ran.stderr

    def compiled_alike(self, arguments: str) -> str:
        """Holds the compiled rules.py against the interpreter, and gives the report on its code."""
        solve = f"solve rules.py {arguments} --value --all --json"
        answer, _, report = self.grundy(f"{solve} --compiled --without warm-up").partition("\n")
        self.assertIn("moves: compiled to machine code", report, arguments)
        compiled, plain = json.loads(answer), json.loads(self.grundy(f"{solve} --without compile"))
        for key in "outcome", "grundy", "moves":
            self.assertEqual(compiled[key], plain[key], arguments)
        return report

    def test_solve_table_and_check(self):
        self.assertIn("second player wins", self.grundy("solve xor-duel 2,3,6,8"))
        self.assertIn("lays a domino", self.grundy("solve domineering 4 4"))
        self.assertIn("3,lose,0", self.grundy("table take.py n=0..5 --format csv"))
        self.assertIn("holds on 441 inputs", self.grundy("check wythoff a=0..20 b=0..20"))

    def test_compiled_rules_agree_with_the_interpreter(self):
        # Rays, sums, strings, tuples, bit boards and recursion.
        games = (
            "wythoff 30 40",
            "take_and_split 100",
            "flip_pairs 14",
            "chomp 4 6",
            "cram 3 4",
            "prune_the_tree 12",
        )
        for game in games:
            name, arguments = game.split(maxsplit=1)
            self.write("rules.py", (ROOT / f"bench/cases/race/{name}.py").read_text())
            self.compiled_alike(arguments)

    def test_compiled_code_with_a_large_frame_probes_the_stack(self) -> None:
        # Windows grows a stack a page at a time. Two pages are probed one by one, and six by a loop.
        for count in 1100, 3200:
            self.write("rules.py", wide_frame(count))
            self.assertNotIn("interpreter", self.compiled_alike("60"))

    def test_deep_play_and_deep_calls_fit_the_stack(self):
        self.assertIn("second player wins", self.grundy("solve take.py 30000 --value"))
        self.write("deep.py", "def moves(n):\n    return moves(n)\n")
        self.assertIn("RecursionError", self.grundy("solve deep.py 1", status=2))

    def test_limits(self):
        self.write("endless.py", "def moves(n):\n    while True: pass\n")
        self.assertIn("time limit", self.grundy("solve endless.py 1 --seconds 1", status=3))
        self.write("greedy.py", "def moves(n):\n    return [0] * 10**7\n")
        self.assertIn("memory limit", self.grundy("solve greedy.py 1 --memory 20M", status=3))

    def test_a_wait_for_input_ends_at_the_limit(self):
        command = [*LAUNCHER, PROGRAM, "judge", "game-with-powers", "--seconds", "1"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as waiting:
            self.assertEqual(waiting.wait(timeout=120), 3)

    def test_guess_prove_heap_and_calc(self):
        self.assertIn("Proved.", self.grundy("prove nim --seconds 300"))
        self.assertIn("def claim(n)", self.grundy("guess take.py --seconds 120"))
        self.assertIn("12", self.grundy("heap 0.77"))
        self.assertIn("3/4", self.grundy("calc {1/2|1}"))

    def test_explain_and_play(self):
        for name in "a.html", "a.html", "a.png":
            self.grundy(f"explain chomp 2 3 -o {name}")
        self.assertIn("Alice wins", (self.folder / "a.html").read_text(encoding="utf-8"))
        self.assertEqual((self.folder / "a.png").read_bytes()[1:4], b"PNG")
        self.assertIn("You win!", self.grundy("play take.py 4", given="to 3\r\nto 0\r\n"))

    def test_stress(self):
        stress = "stress game-with-powers n=1..6"
        self.assertIn(
            "6 inputs", self.grundy(f"{stress} --time-limit 60 --", PROGRAM, "judge", "game-with-powers")
        )
        self.assertIn("Wrong answer", self.grundy(f"{stress} --time-limit 60 --", PROGRAM, "-V", status=1))
        interactive = "stress take.py n=4 --interactive first --time-limit 60 --"
        self.assertIn("grundy 0.", self.grundy(interactive, PROGRAM, "-V", status=1))

    def test_stress_ends_a_program_that_runs_too_long(self):
        self.write("endless.py", "def moves(n):\n    while True: pass\n")
        began = time.monotonic()
        slow = PROGRAM, "solve", "endless.py", "1", "--seconds", "300"
        self.assertIn(
            '"timeout"', self.grundy("stress take.py n=1 --json --time-limit 1 --", *slow, status=1)
        )
        self.assertLess(time.monotonic() - began, 300)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1], verbosity=2)
