"""Cut a rope of a net that hangs from knot 0. Whatever no longer hangs from it falls away."""

from collections import defaultdict


def start(n):
    return tuple((i // 2, (i * 7 + 3) % (n // 2 + 1)) for i in range(n))


def hanging(ropes):
    near = defaultdict(list)
    for a, b in ropes:
        near[a].append(b)
        near[b].append(a)
    seen, stack = {0}, [0]
    while stack:
        for knot in near[stack.pop()]:
            if knot not in seen:
                seen.add(knot)
                stack.append(knot)
    return tuple(rope for rope in ropes if rope[0] in seen)


def moves(ropes):
    for i in range(len(ropes)):
        yield hanging(ropes[:i] + ropes[i + 1 :])
