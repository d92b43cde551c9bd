"""Lay an arc of two, three or five cells on free cells of a ring."""


def start(n):
    return "." * n


def moves(ring):
    n = len(ring)
    for first in range(n):
        for length in (2, 3, 5):
            cells = [(first + k) % n for k in range(length)]
            if all(ring[cell] == "." for cell in cells):
                yield "".join("#" if i in cells else ch for i, ch in enumerate(ring))
