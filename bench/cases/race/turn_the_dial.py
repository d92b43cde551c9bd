"""Double the dial, or add seven to it, or square it. Whoever faces a multiple of eleven has lost."""

M = 1000


def moves(x):
    if x % 11:
        return {2 * x % M, (x + 7) % M, x * x % M}
    return set()
