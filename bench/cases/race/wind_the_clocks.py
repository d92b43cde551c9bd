"""Wind one of two clocks on by an hour, or by the hour that the other shows. Once they sum to a multiple of 7, it is over."""

HOURS = 12


def moves(a, b):
    if (a + b) % 7:
        for by in 1, b:
            yield (a + by) % HOURS, b
        for by in 1, a:
            yield a, (b + by) % HOURS
