"""Remove a hook of one to three cells from a Young diagram, and close the gap."""


def start(rows, columns):
    return (columns,) * rows


def moves(shape):
    beads = [length + len(shape) - 1 - i for i, length in enumerate(shape)]
    for bead in beads:
        for size in (1, 2, 3):
            if bead >= size and bead - size not in beads:
                after = sorted((b - size if b == bead else b for b in beads), reverse=True)
                yield tuple(b - (len(shape) - 1 - i) for i, b in enumerate(after))
