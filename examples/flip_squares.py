"""The cells under the given rectangles start white. A move inverts a square of side at most k whose
bottom-right cell is white. As in any coin-turning game, each white cell is played as a game of its own.
Source: Codeforces 494E.
"""

from itertools import combinations_with_replacement

from grundy import Sum


def start(k, rects):
    white = set()
    for a, b, c, d in rects:
        white |= {(i, j) for i in range(a, c + 1) for j in range(b, d + 1)}
    return Sum(*[(i, j, k) for i, j in sorted(white)])


def moves(i, j, k):
    for s in range(1, min(i, j, k) + 1):
        cells = [(i - x, j - y, k) for x in range(s) for y in range(s) if x or y]
        yield Sum(*cells)


def cases(size):
    spans = [(lo, hi) for lo, hi in combinations_with_replacement(range(1, size + 1), 2) if hi - lo < 2]
    for k in range(1, size + 1):
        for a, c in spans:
            for b, d in spans:
                yield k, ((a, b, c, d),)


def claim(k, rects):
    g = 0
    for i, j in {(i, j) for a, b, c, d in rects for i in range(a, c + 1) for j in range(b, d + 1)}:
        g ^= min(i & -i, j & -j, 1 << k.bit_length() - 1)
    return g
