"""Take a link out of a chain, unless it is lighter than both ends. The two pieces are played apart."""

from grundy import Sum

N = 12
WEIGHT = [(i * i * 57 + 13 * i) % 211 for i in range(N)]


def moves(lo, hi):
    if lo >= hi:
        return []
    bar = min(WEIGHT[lo], WEIGHT[hi - 1])
    return [Sum((lo, link), (link + 1, hi)) for link in range(lo, hi) if WEIGHT[link] >= bar]
