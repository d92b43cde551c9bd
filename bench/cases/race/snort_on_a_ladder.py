"""Colour a free node of a ladder with your own colour, but never beside one of the other's."""


def start(rungs):
    return (0,) * (2 * rungs)


def neighbours(node, count):
    return [other for other in (node ^ 1, node - 2, node + 2) if 0 <= other < count]


def paint(colours, own):
    return [
        colours[:node] + (own,) + colours[node + 1 :]
        for node, colour in enumerate(colours)
        if not colour and all(colours[other] != -own for other in neighbours(node, len(colours)))
    ]


def left(colours):
    return paint(colours, 1)


def right(colours):
    return paint(colours, -1)
