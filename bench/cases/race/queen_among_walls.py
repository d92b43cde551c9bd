"""Slide a queen up, left or up and left, but never through a wall."""


def is_wall(r, c):
    return (r * 17 + c * 29 + r * c) % 97 == 0


def moves(r, c):
    result = []
    for dr, dc in ((-1, 0), (0, -1), (-1, -1)):
        i, j = r + dr, c + dc
        while i >= 0 and j >= 0 and not is_wall(i, j):
            result.append((i, j))
            i += dr
            j += dc
    return result
