"""Delete an inner letter, unless that makes two equal letters touch."""

from itertools import product


def moves(s):
    for i in range(1, len(s) - 1):
        if s[i - 1] != s[i + 1]:
            yield s[:i] + s[i + 1 :]


def cases(size):
    for n in range(3, size + 3):
        for t in product("abc", repeat=n):
            if all(t[i] != t[i + 1] for i in range(n - 1)):
                yield "".join(t)
