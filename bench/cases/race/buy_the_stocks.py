"""Buy or sell up to five shares, at a price that rises with all that are held."""

from grundy import Gain

DAYS = 5
MOST = 60


def moves(day, mine, yours):
    if day == DAYS:
        return None
    price = 50 + day * day % 23 + mine + yours
    changes = range(max(-5, -mine), min(5, MOST - mine) + 1)
    return [Gain(-change * price, (day + 1, yours, mine + change)) for change in changes]
