"""Erase a whole run of equal bits, or one bit from the front."""

from itertools import groupby


def start(length):
    return "".join(str(i * i * i // 5 % 2) for i in range(length))


def moves(bits):
    at = 0
    for _, run in groupby(bits):
        size = sum(1 for _ in run)
        yield bits[:at] + bits[at + size :]
        at += size
    if bits:
        yield bits[1:]
