"""Name a city that has not been named, and that begins with the last letter of the one before."""

N = 10
CITIES = ["abcdefg"[i * 5 % 7] + str(i) + "abcdefg"[(i * 3 + i // 7) % 7] for i in range(N)]
BY_LETTER = {}
for city in CITIES:
    BY_LETTER.setdefault(city[0], []).append(city)


def start(_):
    return "a", frozenset()


def moves(letter, named):
    for city in BY_LETTER.get(letter, []):
        if city not in named:
            yield city[-1], named | {city}
