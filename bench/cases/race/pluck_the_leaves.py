"""Pluck one leaf of a rooted tree, or all the leaves that hang from one node."""

N = 10
parent = [None] + [(i * 7 + 3) % 11 % i if i < 12 else i // 2 for i in range(1, N)]
children = {node: [child for child in range(N) if parent[child] == node] for node in range(N)}


def start(_):
    return frozenset(range(N))


def moves(alive):
    leaves = {node for node in alive if alive.isdisjoint(children[node])}
    options = [alive - {leaf} for leaf in leaves]
    for node in alive:
        if hanging := leaves.intersection(children[node]):
            options.append(alive - hanging)
    return options
