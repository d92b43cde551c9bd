"""Cut an edge of a rooted tree, and all beyond it falls. A tree is the sorted tuple of its subtrees."""


def start(n):
    children = [[] for _ in range(n)]
    for v in range(1, n):
        children[(v * v * 7 + 3) % 101 % v].append(v)

    def build(v):
        return tuple(sorted(build(c) for c in children[v]))

    return build(0)


def cuts(tree):
    for i, child in enumerate(tree):
        rest = tree[:i] + tree[i + 1 :]
        yield rest
        for smaller in cuts(child):
            yield tuple(sorted(rest + (smaller,)))


def moves(tree):
    return cuts(tree)
