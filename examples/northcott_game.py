"""Each row of a board holds one piece of each player. Slide one of your pieces along its row, either
way and any distance, never onto or over the enemy piece. Whoever cannot move loses.
Source: HDU 1730.
"""

from itertools import combinations_with_replacement, permutations

VERDICTS = ("I WIN!", "BAD LUCK!")


def moves(width, rows):
    # rows[i] = (自己的列, 对方的列), 走完一步交换视角
    for i, (me, you) in enumerate(rows):
        for d in (-1, 1):
            x = me + d
            while 1 <= x <= width and x != you:
                nxt = [(b, a) for a, b in rows]
                nxt[i] = (you, x)
                yield width, tuple(sorted(nxt))
                x += d


def cases(size):
    for width in range(2, size + 1):
        for n in range(1, 4):
            for rows in combinations_with_replacement(permutations(range(1, width + 1), 2), n):
                yield width, rows


def claim(width, rows):
    from grundy import LOSE, WIN

    x = 0
    for a, b in rows:
        x ^= abs(a - b) - 1
    return WIN if x else LOSE
