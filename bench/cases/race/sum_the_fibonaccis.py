"""The Zeckendorf game. Add two neighbouring Fibonacci numbers, or split a pair of equal ones."""


def start(n):
    return (n,) + (0,) * 11


def changed(counts, less, more):
    after = list(counts)
    for i in less:
        after[i] -= 1
    for i in more:
        after[i] += 1
    return tuple(after)


def moves(counts):
    for i, count in enumerate(counts[:-1]):
        if count and counts[i + 1]:
            yield changed(counts, [i, i + 1], [i + 2])
        if count >= 2:
            yield changed(counts, [i, i], [1] if i == 0 else [0, 2] if i == 1 else [i - 2, i + 1])
