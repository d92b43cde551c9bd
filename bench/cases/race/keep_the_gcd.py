"""Play an unused card. Whoever makes the gcd of the played cards 1, or has none to play, loses."""

from math import gcd

N = 20
CARDS = [(i * i * 7 + i) % 2000 * 6 + 6 for i in range(N)]


def moves(common, played):
    multiples = sum(1 for card in CARDS if common and card % common == 0)
    options = {gcd(common, card) for card in CARDS} - {1, common}
    if played < multiples:
        options.add(common)
    return [(g, played + 1) for g in options]
