"""Turn off a lamp that is on, and if you like switch one or both of the two lamps to its right."""


def start(lamps):
    return (1 << lamps) - 1


def moves(lit):
    result = set()
    for lamp in range(lit.bit_length()):
        if lit >> lamp & 1:
            result.update(lit ^ ((4 | extra) << lamp >> 2) for extra in range(4))
    return result
