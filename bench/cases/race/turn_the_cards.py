"""Turn a card face down, and if you like turn up to three of the cards just after it, whichever way they lie."""


def start(count):
    return (True,) * count


def moves(faces):
    for i, is_up in enumerate(faces):
        if not is_up:
            continue
        for stop in range(i + 1, min(i + 4, len(faces)) + 1):
            yield faces[:i] + tuple(not face for face in faces[i:stop]) + faces[stop:]
