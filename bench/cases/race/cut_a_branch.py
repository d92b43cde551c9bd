"""Mark a node of a tree and all its ancestors. The subtrees that are left are played apart."""

from grundy import Sum

N = 20
children = {node: [] for node in range(N)}
for node in range(1, N):
    children[max(0, node - 1 - node * node % 3)].append(node)


def moves(root):
    stack = [(root, [])]
    while stack:
        node, hanging = stack.pop()
        yield Sum(*hanging, *children[node])
        for child in children[node]:
            stack.append((child, hanging + [other for other in children[node] if other != child]))
