"""Each stone is worth a[i] to the first player and b[i] to the second. They take one stone each in
turn, any stone, and score their own value for it.
Source: LeetCode 1686 (Stone Game VI).
"""

from itertools import combinations_with_replacement, product

from grundy import Gain


def start(a, b):
    return tuple(sorted(zip(a, b))), 0


def moves(stones, who):
    out = []
    for i in range(len(stones)):
        rest = list(stones)
        stone = rest.pop(i)
        out.append(Gain(points=stone[who], move=(tuple(rest), 1 - who)))
    return out


def cases(size):
    kinds = list(product(range(1, size + 1), repeat=2))
    for n in range(1, 5):
        for stones in combinations_with_replacement(kinds, n):
            a, b = zip(*stones)
            yield a, b


def claim(a, b):
    order = sorted(zip(a, b), key=lambda s: s[0] + s[1], reverse=True)
    return sum(x for x, _ in order[0::2]) - sum(y for _, y in order[1::2])
