"""Cross a river by stones. A leap is as long as the last one, or one longer or shorter, and must end on a stone."""

N = 50
STONES = {place for place in range(20 * N) if place * place % 7 != 2}


def moves(place, leap):
    for length in leap - 1, leap, leap + 1:
        if 0 < length <= 100 and place + length in STONES:
            yield place + length, length
