"""Replace a number on the board by one of its proper divisors, but not by one that is there already."""


def divisors(n):
    return [d for d in range(1, n // 2 + 1) if n % d == 0]


DIVISORS = [divisors(n) for n in range(2521)]


def start(numbers):
    return frozenset(numbers)


def moves(board):
    for n in board:
        for d in DIVISORS[n]:
            if d not in board:
                yield board - {n} | {d}
