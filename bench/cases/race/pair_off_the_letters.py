"""Strike out two equal letters that have at most three others between them."""


def moves(word):
    found = set()
    for i, letter in enumerate(word):
        j = word.find(letter, i + 1, i + 5)
        while j != -1:
            found.add(word[:i] + word[i + 1 : j] + word[j + 1 :])
            j = word.find(letter, j + 1, i + 5)
    return found
