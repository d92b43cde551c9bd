"""Move a token along an edge of a graph whose edges all lead to higher numbers."""

N = 50
state = 12345
graph = [[] for _ in range(N)]
for u in range(N - 1):
    for _ in range(4):
        state = (state * 1103515245 + 12345) % 2**31
        graph[u].append(min(N - 1, u + 1 + state // 256 % 1000))


def moves(u):
    yield from graph[u]
