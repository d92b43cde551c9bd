"""Cut a wire of a network. Whatever no longer hangs together with node 0 falls away."""

from collections import defaultdict


def start(wires):
    return frozenset((i, (i * 5 // 3) % 11, (i * i + 1 + i // 4) % 11) for i in range(wires))


def grounded(wires):
    at = defaultdict(list)
    for _, u, v in wires:
        at[u].append(v)
        at[v].append(u)
    seen, stack = {0}, [0]
    while stack:
        for v in at[stack.pop()]:
            if v not in seen:
                seen.add(v)
                stack.append(v)
    return frozenset(wire for wire in wires if wire[1] in seen)


def moves(wires):
    return [grounded(wires - {wire}) for wire in wires]
