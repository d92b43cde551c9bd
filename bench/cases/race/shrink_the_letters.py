"""Lower one letter of a word to the one before it, or remove an `a` that stands at either end."""


def moves(word):
    lowered = {word[:i] + chr(ord(ch) - 1) + word[i + 1 :] for i, ch in enumerate(word) if ch != "a"}
    trimmed = {word.removeprefix("a"), word.removesuffix("a")} - {word}
    return lowered | trimmed
