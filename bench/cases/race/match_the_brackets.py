"""Rub out a pair of matching brackets that have at most two characters between them."""

PAIRS = {"(": ")", "[": "]", "{": "}"}


def moves(text):
    found = set()
    for i, opening in enumerate(text):
        closing = PAIRS.get(opening)
        if closing is None:
            continue
        j = text.find(closing, i + 1, i + 4)
        if j != -1:
            found.add(text[:i] + text[i + 1 : j] + text[j + 1 :])
    return found
