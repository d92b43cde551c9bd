"""Take the top card of a stack. It scores its rank, twice over if it beats the card before."""

from grundy import Gain

STACKS = [[(s * 5 + d * d * 3 + s * d) % 13 + 1 for d in range(20)] for s in range(6)]


def start(height):
    return (height,) * len(STACKS), 0


def moves(heights, last):
    for s, (stack, height) in enumerate(zip(STACKS, heights)):
        if height == 0:
            continue
        card = stack[height - 1]
        lowered = list(heights)
        lowered[s] -= 1
        yield Gain(card * (2 if card > last else 1), (tuple(lowered), card))
