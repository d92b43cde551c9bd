"""Turn two neighbouring plus signs into minus signs; whoever cannot move wins."""

from grundy import WIN


def start(n):
    return "+" * n


def moves(s):
    return [s[:i] + "--" + s[i + 2 :] for i in range(len(s) - 1) if s[i : i + 2] == "++"]


def result(s):
    return WIN
