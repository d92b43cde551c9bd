"""Strike out two neighbouring letters that differ, or one letter that stands between two like it."""


def start(length):
    return "".join("abc"[(i * i + i // 3) % 3] for i in range(length))


def moves(word):
    found = []
    for i, (first, second) in enumerate(zip(word, word[1:])):
        if first != second:
            found.append(word[:i] + word[i + 2 :])
        elif word[i + 2 : i + 3] == first:
            found.append(word[:i] + word[i + 1 :])
    return found
