"""Reversi on a small board. A move scores the change in its maker's lead, and a player with none passes."""

from itertools import product

from grundy import Gain

ROWS, COLS = 4, 4
WAYS = [way for way in product((-1, 0, 1), repeat=2) if any(way)]


def start(_):
    board = ["."] * (ROWS * COLS)
    board[COLS + 1] = board[2 * COLS + 2] = "o"
    board[COLS + 2] = board[2 * COLS + 1] = "x"
    return "".join(board), "x"


def turned(board, at, me):
    found = []
    for dr, dc in WAYS:
        r, c = divmod(at, COLS)
        run = []
        while 0 <= (r := r + dr) < ROWS and 0 <= (c := c + dc) < COLS and board[r * COLS + c] != ".":
            if board[r * COLS + c] == me:
                found += run
                break
            run.append(r * COLS + c)
    return found


def plays(board, me):
    return [(at, discs) for at, mark in enumerate(board) if mark == "." and (discs := turned(board, at, me))]


def moves(board, me):
    other = "o" if me == "x" else "x"
    options = plays(board, me)
    for at, discs in options:
        after = "".join(me if i == at or i in discs else mark for i, mark in enumerate(board))
        yield Gain(1 + 2 * len(discs), (after, other))
    if not options and plays(board, other):
        yield Gain(0, (board, other))
