"""Move a rook towards the corner by any distance, but never onto some of the diagonals."""


def moves(x, y):
    along_x = ((to, y) for to in range(x))
    along_y = ((x, to) for to in range(y))
    return [(a, b) for line in (along_x, along_y) for a, b in line if a != b and (a + b) % 16]
