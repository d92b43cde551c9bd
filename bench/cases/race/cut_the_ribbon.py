"""Cut a piece of length 2, 5 or 7 out of a ribbon, anywhere along it."""

import grundy

PIECES = {2, 5, 7}


def moves(length):
    result = []
    for piece in sorted(PIECES):
        before = 0
        while before + piece <= length:
            result.append(grundy.Sum(before, length - piece - before))
            before += 1
    return result
