"""Left takes a blue domino and Right a red one. If its two neighbours then match, they fall too."""


def taken(row, colour):
    for i, domino in enumerate(row):
        if domino != colour:
            continue
        before, after = row[:i], row[i + 1 :]
        if before and after and before[-1] == after[0]:
            before, after = before[:-1], after[1:]
        yield before + after


def left(row):
    return list(taken(row, "B"))


def right(row):
    return list(taken(row, "R"))
