"""Three stocks are worth one, two and seven. Take one card, or two of a kind and move again at a cost of five."""

from grundy import Again, Gain

WORTH = 1, 2, 7


def start(a, b, c):
    return a, b, c


def without(stocks, kind, count):
    return tuple(left - count * (k == kind) for k, left in enumerate(stocks))


def moves(stocks):
    for kind, (left, worth) in enumerate(zip(stocks, WORTH)):
        if left >= 1:
            yield Gain(worth, without(stocks, kind, 1))
        if left >= 2 and left % 4:
            yield Gain(2 * worth - 5, Again(without(stocks, kind, 2)))
