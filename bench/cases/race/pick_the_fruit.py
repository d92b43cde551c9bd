"""Pick a fruit that has none left above it on the tree, or that with its parent if nothing else hangs there."""

N = 10
PARENT = [None] + [(i - 1) // 2 for i in range(1, N)]
CHILDREN = [[child for child in range(N) if PARENT[child] == node] for node in range(N)]


def start(_):
    return frozenset(range(N))


def is_bare(node, fruit):
    return all(child not in fruit for child in CHILDREN[node])


def moves(fruit):
    for node in fruit:
        if is_bare(node, fruit):
            rest = fruit - {node}
            yield rest
            if PARENT[node] is not None and is_bare(PARENT[node], rest):
                yield rest - {PARENT[node]}
