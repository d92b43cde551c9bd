"""Cut a block of cake in two along any of its three directions, so that no piece is a cube."""

from grundy import Sum


def is_cube(block):
    return len(set(block)) == 1


def moves(x, y, z):
    block = x, y, z
    for axis, side in enumerate(block):
        for cut in range(1, side // 2 + 1):
            pieces = [block[:axis] + (length,) + block[axis + 1 :] for length in (cut, side - cut)]
            if not any(map(is_cube, pieces)):
                yield Sum(*pieces)
