"""Lay a domino from a common stock against either end of a line."""

TILES = [(a, b) for a in range(7) for b in range(a, 7)]


def start(count):
    return (1 << count) - 1, 0, 1


def moves(stock, head, tail):
    options = []
    for i, tile in enumerate(TILES):
        if stock & (1 << i):
            for near, far in (tile, tile[::-1]):
                if near == head:
                    options.append((stock ^ (1 << i), *sorted((far, tail))))
                if near == tail:
                    options.append((stock ^ (1 << i), *sorted((head, far))))
    return options
