"""Cut an edge of a rooted tree; item i is the parent of vertex i + 1."""

from itertools import product


def start(parents):
    def below(v):
        return tuple(sorted(below(i + 1) for i, p in enumerate(parents) if p == v))

    return below(0)


def moves(tree):
    for i, child in enumerate(tree):
        rest = tree[:i] + tree[i + 1 :]
        yield rest
        for cut in moves(child):
            yield tuple(sorted((*rest, cut)))


def cases(size):
    for n in range(1, size + 1):
        yield from product(*[range(i + 1) for i in range(n)])
