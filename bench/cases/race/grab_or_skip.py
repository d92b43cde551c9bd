"""Take a coin from either end of a row, or spend one of your tokens to skip a turn."""

from grundy import Gain

N = 10
coins = [pow(3, i, 101) - 40 for i in range(N)]


def moves(lo, hi, mine, yours):
    if lo >= hi:
        return []
    options = [Gain(coins[lo], (lo + 1, hi, yours, mine)), Gain(coins[hi - 1], (lo, hi - 1, yours, mine))]
    if mine > 0:
        options.append(Gain(0, (lo, hi, yours, mine - 1)))
    return options
