"""Name an unused number from 1..n. Reaching the total wins at once; a multiple of 5 moves again; no move is a draw."""

from grundy import DRAW, WIN, Again


def start(n, total):
    return list(range(1, n + 1)), total


def moves(unused, total):
    for x in unused:
        rest = [y for y in unused if y != x]
        if x >= total:
            yield WIN
        elif x % 5 == 0:
            yield Again((rest, total - x))
        else:
            yield rest, total - x


def result(unused, total):
    return DRAW


def cases(size):
    return [(n, total) for n in range(1, size + 1) for total in range(1, size * size // 2 + 8)]
