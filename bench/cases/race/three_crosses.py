"""Put a cross in a row of cells. No three cells in a row may have two."""


def start(n):
    return "." * n


def moves(row):
    at = row.find(".")
    while at != -1:
        if "X" not in row[max(0, at - 2) : at + 3]:
            yield f"{row[:at]}X{row[at + 1 :]}"
        at = row.find(".", at + 1)
