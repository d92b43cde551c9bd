"""Nim on three piles, with one pass that either player may use while stones are left."""


def moves(a, b, c, may_pass):
    options = [(x, b, c, may_pass) for x in range(a)]
    options += [(a, x, c, may_pass) for x in range(b)]
    options += [(a, b, x, may_pass) for x in range(c)]
    if may_pass and options:
        options.append((a, b, c, False))
    return options
