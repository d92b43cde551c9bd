"""Nim on three heaps, no two of which may ever be equal."""


def moves(heaps):
    for i, heap in enumerate(heaps):
        for lower in range(heap):
            if lower not in heaps:
                yield tuple(sorted((*heaps[:i], lower, *heaps[i + 1 :])))
