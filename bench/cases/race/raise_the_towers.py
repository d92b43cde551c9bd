"""Add up to three bricks to a tower, which may be no taller than the one on its left."""


def start(count, limit):
    return [0] * count, limit


def moves(towers, limit):
    options = []
    for i in range(len(towers)):
        ceiling = towers[i - 1] if i else limit
        for bricks in range(1, min(ceiling - towers[i], 3) + 1):
            taller = towers.copy()
            taller[i] += bricks
            options.append((taller, limit))
    return options
