"""Take away a positive number that is written within the number, other than all of it."""


def moves(n):
    text = str(n)
    pieces = {int(text[i:j]) for i in range(len(text)) for j in range(i + 1, len(text) + 1)}
    return [n - piece for piece in pieces if 0 < piece < n]
