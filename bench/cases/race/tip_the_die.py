"""Tip a die onto a neighbouring face, and take that many from a total. Whoever goes below zero loses."""

OPPOSITE = {1: 6, 2: 5, 3: 4, 4: 3, 5: 2, 6: 1}


def moves(total, top):
    faces = filter(lambda face: face not in (top, OPPOSITE[top]), OPPOSITE)
    return [(total - face, face) for face in faces if face <= total]
