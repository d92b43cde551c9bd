"""Split a heap into two, three or four equal heaps and one stone less, or take one or two stones from a heap."""


def start(n):
    return (n,)


def replacements(heap):
    for taken in (1, 2):
        if taken <= heap:
            yield [heap - taken] if heap > taken else []
    for parts in (2, 3, 4):
        if heap > 1 and (heap - 1) % parts == 0:
            yield [(heap - 1) // parts] * parts


def moves(heaps):
    for heap in set(heaps):
        rest = list(heaps)
        rest.remove(heap)
        for new in replacements(heap):
            yield tuple(sorted(rest + new, reverse=True))
