"""Turn three neighbouring letters round by one place, either way, if that makes the word come earlier."""


def start(length):
    return "".join("dcba"[i * 4 // length] for i in range(length))


def moves(word):
    turned = (
        word[:i] + word[i + cut : i + 3] + word[i : i + cut] + word[i + 3 :]
        for i in range(len(word) - 2)
        for cut in (1, 2)
    )
    return {after for after in turned if after < word}
