"""Remove a palindrome of two or three letters, or the first letter, and close the gap."""


def moves(word):
    if word:
        yield word[1:]
    for size in (2, 3):
        for at in range(len(word) - size + 1):
            piece = word[at : at + size]
            if piece == piece[::-1]:
                yield word[:at] + word[at + size :]
