"""Divide a debt by any number from 2 to 30, rounding up or down as you like, so long as that makes it smaller."""


def moves(debt):
    for parts in range(2, 31):
        share, rest = divmod(debt, parts)
        yield from (after for after in {share, share + bool(rest)} if after < debt)
