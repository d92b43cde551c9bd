"""Clear one binary digit."""


def moves(n):
    return [n ^ 1 << k for k in range(n.bit_length()) if n >> k & 1]
