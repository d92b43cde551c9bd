"""Cut an edge of a rooted tree, given as nested tuples."""


def moves(tree):
    for i, child in enumerate(tree):
        rest = tree[:i] + tree[i + 1 :]
        yield rest
        for cut in moves(child):
            yield tuple(sorted((*rest, cut)))


def trees(n):
    if n == 0:
        return {()}
    return {
        tuple(sorted((*rest, child))) for k in range(n) for child in trees(k) for rest in trees(n - 1 - k)
    }


def cases(size):
    for n in range(size + 1):
        yield from sorted(trees(n))
