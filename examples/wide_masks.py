"""Slide a coin one to three squares down a long strip, without landing on or passing another."""


def start(low, gap):
    return 1 << low | 1 << low + gap + 61


def moves(coins):
    for square in range(coins.bit_length()):
        if coins >> square & 1:
            for to in range(square - 1, max(square - 4, -1), -1):
                if coins & 2**to:
                    break
                yield coins - 2**square + 2**to


def cases(size):
    return [(low, gap * 9) for low in range(size) for gap in range(size)]
