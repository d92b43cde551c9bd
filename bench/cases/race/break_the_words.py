"""Cut a listed word out of a text. What lies on either side is played apart."""

from grundy import Sum

N = 20
WORDS = "ab", "ba", "aab", "bbb", "abab"


def start(_):
    return "".join("ab"[i * i * i // 11 % 2] for i in range(N))


def moves(text):
    for word in WORDS:
        for at in range(len(text)):
            if text.startswith(word, at):
                yield Sum(text[:at], text[at + len(word) :])
