"""Seat a guest at a round table, not beside another and not right across from one."""


def start(chairs):
    return [False] * chairs


def is_free(table, chair):
    size = len(table)
    return not any(table[(chair + away) % size] for away in (0, 1, -1, size // 2))


def moves(table):
    for chair in range(len(table)):
        if is_free(table, chair):
            after = list(table)
            after[chair] = True
            yield after
