"""A move erases two neighbouring, different characters of a binary string. Whoever cannot move loses.
Source: Codeforces 1373B.
"""


def moves(s):
    for i in range(len(s) - 1):
        if s[i] != s[i + 1]:
            yield s[:i] + s[i + 2 :]


def cases(size):
    for n in range(1, size + 1):
        for m in range(1 << n):
            yield bin(m)[2:].zfill(n)


def claim(s):
    return min(s.count("0"), s.count("1")) % 2
