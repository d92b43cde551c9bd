"""Each has a pawn on one track with ladders, and steps one to three cells. Nobody may land on the other."""

N = 30
LADDERS = {cell: min(N, cell + cell * 7 % 19) for cell in range(3, N, 8)}


def moves(mine, yours):
    for step in 1, 2, 3:
        to = LADDERS.get(mine + step, mine + step)
        if to <= N and to != yours:
            yield yours, to
