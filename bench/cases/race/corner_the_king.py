"""A rook and a king take turns on a board with pillars. Whoever lands on the other wins."""

from grundy import WIN

SIZE = 8
KING = [(dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc]


def is_open(r, c):
    return 0 <= r < SIZE and 0 <= c < SIZE and (r * 5 + c * c) % 7 != 3


def moves(rook, king, rook_to_move):
    if not rook_to_move:
        for dr, dc in KING:
            to = king[0] + dr, king[1] + dc
            if is_open(*to):
                yield WIN if to == rook else (rook, to, True)
        return
    for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
        r, c = rook[0] + dr, rook[1] + dc
        while is_open(r, c):
            yield WIN if (r, c) == king else ((r, c), king, False)
            r, c = r + dr, c + dc
