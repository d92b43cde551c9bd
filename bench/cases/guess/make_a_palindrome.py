"""Delete a letter; whoever faces an anagram of a palindrome wins."""

from itertools import combinations_with_replacement as multisets

from grundy import WIN


def start(s):
    return "".join(sorted(s))


def moves(s):
    if sum(s.count(c) % 2 for c in set(s)) > 1:
        for i in range(len(s)):
            yield s[:i] + s[i + 1 :]


def result(s):
    return WIN


def cases(size):
    for n in range(1, size + 1):
        yield from map("".join, multisets("abcde", n))
