"""For each pair of games among the arguments: their sum, their relation, and the sum's stops and heat."""

import sys

import pycgt


def braces(game):
    left, right = (",".join(map(braces, side)) for side in (game.left, game.right))
    return f"{{{left}|{right}}}"


games = [pycgt.parse(text) for text in sys.argv[1:]]
for g, h in zip(games[::2], games[1::2]):
    total = g + h
    relation = [["||", "<"], [">", "="]][pycgt.geq(g, h)][pycgt.leq(g, h)]
    print(f"{braces(total)};{relation}", *pycgt.stops(total), pycgt.temperature(total), pycgt.mean(total))
