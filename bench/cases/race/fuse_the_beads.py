"""Two neighbouring beads of different colours fuse into one of the third colour. Two of one colour both vanish."""

COLOURS = set("rgb")


def moves(beads):
    for i, (a, b) in enumerate(zip(beads, beads[1:])):
        fused = "" if a == b else (COLOURS - {a, b}).pop()
        yield f"{beads[:i]}{fused}{beads[i + 2 :]}"
