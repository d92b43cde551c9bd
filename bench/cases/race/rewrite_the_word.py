"""Apply one of the rewriting rules at one place in the word."""

RULES = {"ab": "c", "ba": "a", "cc": "b", "bca": "ac", "aa": "b"}


def moves(word):
    for old, new in RULES.items():
        at = word.find(old)
        while at != -1:
            yield word[:at] + new + word[at + len(old) :]
            at = word.find(old, at + 1)
