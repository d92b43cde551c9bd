"""Say an unused word that begins with the last letter of the word before."""

N = 10
WORDS = ["abc"[i * i % 5 % 3] + "o" * (i + 1) + "abc"[(i * 7 + 1) % 11 % 3] for i in range(N)]


def start(_):
    return frozenset(), "a"


def moves(used, letter):
    return [
        (used | {i}, word[-1]) for i, word in enumerate(WORDS) if i not in used and word.startswith(letter)
    ]
