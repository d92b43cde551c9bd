"""Name an amount above 1 that no sum of the coins so far can pay. It becomes a coin."""


def start(a, b):
    return tuple(n for n in range(1, a * b) if all((n - k * a) % b for k in range(n // a + 1)))


def moves(unpaid):
    for coin in unpaid[1:]:
        left = []
        for amount in unpaid:
            if amount < coin or amount - coin in left:
                left.append(amount)
        yield tuple(left)
