"""Coins lie on the nodes of a tree. Carry one to its parent or its grandparent; at the root it leaves the game."""

PARENT = [None] + [(node * 5 + 1) // 7 % node for node in range(1, 64)]


def start(nodes, coins):
    return tuple(range(nodes - coins, nodes)) * 2


def ancestors(node):
    while PARENT[node] is not None:
        node = PARENT[node]
        yield node


def moves(coins):
    result = set()
    for coin in set(coins):
        rest = list(coins)
        rest.remove(coin)
        for _, to in zip(range(2), ancestors(coin)):
            result.add(tuple(sorted(rest + [to] if to else rest)))
    return result
