"""Swap two cards that are out of order and at most three apart."""


def start(n):
    return tuple(range(n, 0, -1))


def moves(cards):
    result = []
    for i, high in enumerate(cards):
        for j in range(i + 1, min(i + 4, len(cards))):
            if high > cards[j]:
                row = list(cards)
                row[i], row[j] = row[j], row[i]
                result.append(tuple(row))
    return result
