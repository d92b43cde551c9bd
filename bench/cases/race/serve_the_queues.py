"""Serve the first customer of one of three queues, and keep the tip."""

from grundy import Gain

N = 5
QUEUES = [[(i * i * (q + 2) + 7 * q) % 97 for i in range(N)] for q in range(3)]


def moves(served):
    options = []
    for q, queue in enumerate(QUEUES):
        if served[q] < len(queue):
            after = tuple(count + (other == q) for other, count in enumerate(served))
            options.append(Gain(queue[served[q]], after))
    return options
