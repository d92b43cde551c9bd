"""Each player takes a stone of their own colour or a shared one."""


def moves(mine, yours, shared):
    if mine:
        yield yours, mine - 1, shared
    if shared:
        yield yours, mine, shared - 1
