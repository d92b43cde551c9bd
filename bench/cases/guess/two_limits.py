"""Take 1 or 2 from the first pile, or 1 to 3 from the second."""


def moves(x, y):
    for k in (1, 2):
        if x >= k:
            yield x - k, y
    for k in (1, 2, 3):
        if y >= k:
            yield x, y - k
