"""Welter's game: move a coin to any free lower square."""


def moves(coins):
    for i in range(len(coins)):
        for to in range(coins[i]):
            if to not in coins:
                yield tuple(sorted(coins[:i] + (to,) + coins[i + 1 :]))
