"""Pass a parcel round a ring by one of two steps that the seat allows. Whoever is handed it at seat 1 of 1000 loses."""

N = 50


def steps(seat):
    return 1 + seat * 7 % 11, 2 + seat * seat % 97


def moves(seat, lives):
    if seat % 1000 != 1:
        for step in steps(seat):
            yield (seat + step) % N, lives
        if lives:
            yield seat, lives - 1
