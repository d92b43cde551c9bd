"""Jump a peg (x) over the peg beside it into a hole (o) and remove the peg that was jumped."""

JUMPS = {"xxo": "oox", "oxx": "xoo"}


def moves(row: str):
    for before, after in JUMPS.items():
        at = row.find(before)
        while at != -1:
            yield row[:at] + after + row[at + 3 :]
            at = row.find(before, at + 1)
