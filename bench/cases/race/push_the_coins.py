"""Silver dollars. Slide a coin towards the start of a strip, but never onto or past another."""


def start(coins, cells):
    return [cells + 2 * i for i in range(coins)]


def moves(coins):
    previous = -1
    for i, coin in enumerate(coins):
        yield from (coins[:i] + [cell] + coins[i + 1 :] for cell in range(previous + 1, coin))
        previous = coin
