"""Take any job that is left. What it pays depends on how many were taken before it."""

from grundy import Gain


def pay(job, day):
    return (job * 37 + day * day * 11 + job * day) % 50


def start(jobs):
    return (False,) * jobs


def moves(taken):
    day = sum(taken)
    for job, is_taken in enumerate(taken):
        if not is_taken:
            yield Gain(pay(job, day), (*taken[:job], True, *taken[job + 1 :]))
