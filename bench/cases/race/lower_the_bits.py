"""Clear a set bit, or move it down to one of the next three places, where two bits cancel."""


def start(width):
    return 2**width - 1


def moves(n):
    set_bits = [i for i in range(n.bit_length()) if n & (1 << i)]
    for i in set_bits:
        cleared = n ^ (1 << i)
        yield cleared
        for j in range(max(0, i - 3), i):
            yield cleared ^ (1 << j)
