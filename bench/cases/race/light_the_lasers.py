"""Fire a cell's laser along its row, its column or both. The beams cut the board, and the pieces are played apart."""

from grundy import Sum

BOARD = ["".join("-|+"[(r * r + 5 * c + r * c) % 7 % 3] for c in range(64)) for r in range(64)]


def pieces(r0, c0, r1, c1, r, c):
    match BOARD[r][c]:
        case "-":
            return (r0, c0, r, c1), (r + 1, c0, r1, c1)
        case "|":
            return (r0, c0, r1, c), (r0, c + 1, r1, c1)
        case _:
            return (r0, c0, r, c), (r0, c + 1, r, c1), (r + 1, c0, r1, c), (r + 1, c + 1, r1, c1)


def moves(r0, c0, r1, c1):
    return [Sum(*pieces(r0, c0, r1, c1, r, c)) for r in range(r0, r1) for c in range(c0, c1)]
