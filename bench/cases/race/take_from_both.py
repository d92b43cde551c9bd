"""Take any number from one pile, and at most three from the other, but at least one in all."""


def moves(a, b):
    options = set()
    for few in range(4):
        if few <= b:
            options.update((x, b - few) for x in range(a + 1))
        if few <= a:
            options.update((a - few, y) for y in range(b + 1))
    options.discard((a, b))
    return options
