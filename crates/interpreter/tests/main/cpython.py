"""Reads a JSON list of programs, and prints for each the reprs of what its main() yields."""

import json
import signal
import sys
import warnings

warnings.simplefilter("ignore")
sys.set_int_max_str_digits(0)
# A program that hangs ends the test, rather than holding it up.
signal.setitimer(signal.ITIMER_VIRTUAL, 20)


def transcript(program):
    lines, names = [], {}
    try:
        exec(program, names)
        for value in names["main"]():
            lines.append(repr(value))
    except Exception as error:
        lines.append("raises " + type(error).__name__)
    return lines


json.dump([transcript(program) for program in json.load(sys.stdin)], sys.stdout)
