"""Add a letter at either end of a fragment, which must stay a part of some word."""

N = 100
WORDS = ["".join("abcd"[(i * 2654435761 >> k) % 1009 % 4] for k in range(20)) for i in range(1, N + 1)]
PARTS = {word[i:j] for word in WORDS for i in range(20) for j in range(i + 1, 21)}


def start(_):
    return ""


def moves(fragment):
    for letter in "abcd":
        for longer in (letter + fragment, fragment + letter):
            if longer in PARTS:
                yield longer
