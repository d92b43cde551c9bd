"""Move one or two coins down a stair. Those that leave the lowest are gone."""


def moves(stairs):
    result = []
    for i, coins in enumerate(stairs):
        for k in range(1, min(coins, 2) + 1):
            after = [*stairs]
            after[i] -= k
            if i:
                after[i - 1] += k
            result.append(after)
    return result
