"""Turn a turtle from its feet to its back, and perhaps turn one of the three to its left too."""


def moves(row):
    for i in range(row.bit_length()):
        if row & (1 << i):
            yield row - (1 << i)
            for j in range(max(0, i - 3), i):
                yield (row - (1 << i)) ^ (1 << j)
