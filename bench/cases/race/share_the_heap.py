"""Take one or two from a heap, or even out two heaps and take one."""


def moves(small, large):
    options = {(small - k, large) for k in (1, 2)} | {(small, large - k) for k in (1, 2)}
    gap = (large - small) // 2
    options.add((small + gap - 1, large - gap))
    return {(min(pair), max(pair)) for pair in options if min(pair) >= 0}
