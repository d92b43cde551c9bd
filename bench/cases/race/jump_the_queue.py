"""Each side's runners go along one track, towards the other's. Step to a free cell, or jump one or two runners to the next."""


def start(runners, length):
    return "R" * runners + "." * (length - 2 * runners) + "B" * runners


def advance(track, own):
    for at, runner in enumerate(track):
        free = track.find(".", at, at + 4)
        if runner == own and free >= 0:
            yield track[:at] + "." + track[at + 1 : free] + own + track[free + 1 :]


def left(track):
    return list(advance(track, "R"))


def right(track):
    return [after[::-1] for after in advance(track[::-1], "B")]
