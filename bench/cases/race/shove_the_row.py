"""Slide a piece of your own one cell to the left, pushing any in its way. A piece falls off the left end."""


def start(text):
    return tuple("_LR".index(mark) for mark in text)


def push(cells, own):
    for i, piece in enumerate(cells):
        if piece == own:
            gap = i
            while gap > 0 and cells[gap]:
                gap -= 1
            yield cells[:gap] + cells[gap + 1 : i + 1] + (0,) + cells[i + 1 :]


def left(cells):
    return push(cells, 1)


def right(cells):
    return push(cells, 2)
