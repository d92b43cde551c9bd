"""Place a queen on a square that no other queen attacks."""


def start(n):
    return frozenset((row, col) for row in range(n) for col in range(n))


def attacks(a, b):
    return a[0] == b[0] or a[1] == b[1] or abs(a[0] - b[0]) == abs(a[1] - b[1])


def moves(safe):
    return [frozenset(square for square in safe if not attacks(queen, square)) for queen in safe]
