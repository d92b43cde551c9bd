"""On an undirected graph a mouse at vertex 1 (moving first) and a cat at vertex 2 step along edges.
The mouse wins at vertex 0, which the cat may not enter; the cat wins by meeting the mouse.
Source: LeetCode 913.
"""

from itertools import combinations

from grundy import LOSE, WIN

HOLE = 0
MOUSE, CAT = "mouse", "cat"


def start(graph):
    return graph, 1, 2, MOUSE


def moves(graph, mouse, cat, turn):
    if mouse == HOLE or mouse == cat:
        return
    if turn == MOUSE:
        for v in graph[mouse]:
            yield graph, v, cat, CAT
    else:
        for v in graph[cat]:
            if v != HOLE:
                yield graph, mouse, v, MOUSE


def result(graph, mouse, cat, turn):
    winner = MOUSE if mouse == HOLE else CAT
    return WIN if turn == winner else LOSE


def cases(size):
    for n in range(3, size + 1):
        pairs = list(combinations(range(n), 2))
        for mask in range(1 << len(pairs)):
            adj = [[] for _ in range(n)]
            for i, (u, v) in enumerate(pairs):
                if mask & (1 << i):
                    adj[u].append(v)
                    adj[v].append(u)
            if all(adj) and adj[2] != [HOLE]:
                yield tuple(map(tuple, adj))
