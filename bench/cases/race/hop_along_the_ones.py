"""Add at most REACH to a counter, which must then show how many ones it takes to write 0 to k in binary, for some k."""

from itertools import accumulate

COUNT = 100
REACH = 100
TOTALS = set(accumulate(bin(k).count("1") for k in range(COUNT)))


def moves(counter):
    return [counter + step for step in range(1, REACH + 1) if counter + step in TOTALS]
