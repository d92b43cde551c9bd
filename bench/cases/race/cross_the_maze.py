"""Move a token through a maze: a step down, a step right, or a knight's leap forward."""

N = 10


def is_wall(r, c):
    return (r * 31 + c * 17 + r * c) % 11 == 3


def moves(r, c):
    steps = {"down": (1, 0), "right": (0, 1), "long": (2, 1), "wide": (1, 2)}
    for dr, dc in steps.values():
        if max(r + dr, c + dc) < N and not is_wall(r + dr, c + dc):
            yield r + dr, c + dc
