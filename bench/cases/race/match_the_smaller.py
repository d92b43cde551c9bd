"""Take as many stones as the smaller pile has, from either pile or both. The last stone of a pile must stay."""


def moves(a, b):
    total = min(a, b)
    for from_a in range(total + 1):
        from_b = total - from_a
        if from_a < a and from_b < b:
            yield a - from_a, b - from_b
