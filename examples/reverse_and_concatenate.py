"""The first player reverses the digits of one number, the second glues two numbers into one.
When the second cannot move, he wins exactly if the last number is at least 10**m.
Source: Codeforces 1931E.
"""

from itertools import combinations_with_replacement, permutations

from grundy import LOSE, WIN


def start(a, m):
    return tuple(sorted(a)), m, True


def moves(a, m, anna):
    if anna:
        for i, x in enumerate(a):
            b = list(a)
            b[i] = int(str(x)[::-1])
            yield tuple(sorted(b)), m, False
    else:
        for i, j in permutations(range(len(a)), 2):
            b = [x for k, x in enumerate(a) if k not in (i, j)]
            b.append(int(f"{a[i]}{a[j]}"))
            yield tuple(sorted(b)), m, True


def result(a, m, anna):
    return WIN if a[0] >= 10**m else LOSE


def cases(size):
    pool = [d * 10**z for z in range(size) for d in (1, 12)]
    for n in range(1, size + 1):
        for a in combinations_with_replacement(pool, n):
            for m in range(3 * size + 1):
                yield a, m


def claim(a, m):
    words = [str(x) for x in a]
    zeros = sorted((len(w) - len(w.rstrip("0")) for w in words), reverse=True)
    return sum(map(len, words)) - sum(zeros[::2]) <= m
