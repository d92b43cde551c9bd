"""Take a number of stones that reads the same backwards, and does not end in 2."""

from bisect import bisect_right

PALINDROMES = [n for n in range(1, 300001) if str(n) == str(n)[::-1] and n % 10 != 2]


def moves(stones):
    return [stones - take for take in PALINDROMES[: bisect_right(PALINDROMES, stones)]]
