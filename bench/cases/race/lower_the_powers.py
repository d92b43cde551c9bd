"""Choose k, and lower by k every exponent of a set that is at least k. Zeros drop out."""


def start(n):
    return frozenset(e for e in range(1, n + 1) if e * e % 13 < 4)


def moves(exponents):
    top = max(exponents, default=0)
    return [frozenset(e - k if e >= k else e for e in exponents if e != k) for k in range(1, top + 1)]
