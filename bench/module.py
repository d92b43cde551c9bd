"""Does the work of a command line through the Python module, and prints the seconds that it took."""

import sys
from ast import literal_eval
from time import perf_counter

from grundy import guess, solve, table

began = perf_counter()
match sys.argv[1:]:
    case ["solve", game, *arguments, "--value"]:
        solve(game, *map(literal_eval, arguments), value=True)
    case ["table", game, "--size", size]:
        table(game, size=int(size))
    case ["table", game, *ranges]:
        table(game, *ranges)
    case ["guess", game]:
        guess(game)
    case _:
        sys.exit("no such job")
print(perf_counter() - began)
