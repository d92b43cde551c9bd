"""Move a stone of your colour onto a neighbour of the other colour."""


def start(n):
    return "xo" * n, "x"


def moves(row, me):
    other = "o" if me == "x" else "x"
    for i in range(len(row) - 1):
        if row[i] == me and row[i + 1] == other:
            yield row[:i] + "." + me + row[i + 2 :], other
        if row[i] == other and row[i + 1] == me:
            yield row[:i] + me + "." + row[i + 2 :], other
