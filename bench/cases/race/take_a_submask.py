"""Take any set of the numbered tokens that has an odd size, and no two neighbours."""


def start(n):
    return (1 << n) - 1


def moves(tokens):
    taken = tokens
    while taken:
        if bin(taken).count("1") % 2 == 1 and not taken & taken >> 1:
            yield tokens ^ taken
        taken = (taken - 1) & tokens
