"""Replace one of some pairs of letters by a single letter."""

RULES = {"ab": "c", "ba": "c", "bc": "a", "cb": "a", "ca": "b", "ac": "b"}


def start(length):
    return "".join("abc"[i * i // 3 % 3] for i in range(length))


def moves(word):
    return [
        word[:i] + RULES[word[i : i + 2]] + word[i + 2 :]
        for i in range(len(word) - 1)
        if word[i : i + 2] in RULES
    ]
