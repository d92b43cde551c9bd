"""Take a power of a prime from the heap."""

LIMIT = 90000


def prime_powers(limit):
    composite = set()
    for p in range(2, limit + 1):
        if p not in composite:
            composite.update(range(p * p, limit + 1, p))
            power = p
            while power <= limit:
                yield power
                power *= p


TAKES = sorted(prime_powers(LIMIT))


def moves(heap):
    for take in TAKES:
        if take > heap:
            break
        yield heap - take
