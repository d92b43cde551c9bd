"""Strike out one letter of a word, or every copy of one letter."""


def moves(word):
    result = {word.replace(letter, "") for letter in set(word)}
    for i in range(len(word)):
        result.add(word[:i] + word[i + 1 :])
    return result
