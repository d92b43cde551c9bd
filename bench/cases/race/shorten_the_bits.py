"""Replace two neighbouring bits by their sum modulo two, or drop a leading zero."""


def moves(bits: str):
    if bits.startswith("0"):
        yield bits[1:]
    for i, (a, b) in enumerate(zip(bits, bits[1:])):
        yield bits[:i] + ("0" if a == b else "1") + bits[i + 2 :]
