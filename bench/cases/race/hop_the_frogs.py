"""Move a frog one, two or four pads towards the bank, to a free pad. One that reaches the bank is gone."""


def start(pads, frogs):
    return tuple(range(pads - frogs + 1, pads + 1))


def moves(frogs):
    taken = set(frogs)
    for frog in frogs:
        for to in (frog - hop for hop in (1, 2, 4)):
            if to == 0:
                yield tuple(sorted(taken - {frog}))
            elif to > 0 and to not in taken:
                yield tuple(sorted(taken - {frog} | {to}))
