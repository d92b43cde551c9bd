"""Two armies face each other in four lanes. Left advances an odd number of squares, and Right one that is not a multiple of three."""


def advances(gaps, steps):
    return [
        gaps[:lane] + (gap - step,) + gaps[lane + 1 :]
        for lane, gap in enumerate(gaps)
        for step in steps
        if step <= gap
    ]


def left(a, b, c, d):
    return advances((a, b, c, d), range(1, 12, 2))


def right(a, b, c, d):
    return advances((a, b, c, d), [step for step in range(2, 12) if step % 3])
