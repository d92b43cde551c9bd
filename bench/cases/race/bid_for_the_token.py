"""Pay up to ten chips, half of them to the other, to pull a token towards your end of a line."""

from grundy import WIN

LENGTH = 120


def moves(token, mine, yours):
    for chips in range(3, min(mine, 10) + 1):
        pulled = token + chips - 2
        yield WIN if pulled >= LENGTH else (LENGTH - pulled, yours + chips // 2, mine - chips)
