"""Reverse a stretch of a word, if that makes the word come earlier in the dictionary."""


def moves(word):
    n = len(word)
    candidates = (word[:i] + word[i:j][::-1] + word[j:] for i in range(n) for j in range(i + 2, n + 1))
    return [new for new in candidates if new < word]
