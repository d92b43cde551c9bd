"""Left takes from the first pile up to a tenth of the second, and one more. Right does the same the other way round."""


def allowed(pile, other):
    return range(1, min(pile, other // 10 + 1) + 1)


def left(a, b):
    return [(a - k, b) for k in allowed(a, b)]


def right(a, b):
    return [(a, b - k) for k in allowed(b, a)]
