"""Take at least one stone, and no more than was just taken, nor a multiple of five."""


def moves(stones, most):
    for take in range(1, min(stones, most) + 1):
        if take % 5:
            yield stones - take, take
