"""Walk a shared token over a bridge between islands, and burn that bridge."""


def start(islands):
    bridges = {(a, b) for a in range(islands) for b in range(a) if (a * a + 3 * b) % 7 < 2 or a == b + 1}
    return 0, frozenset(bridges)


def moves(here, bridges):
    for bridge in bridges:
        if here in bridge:
            yield sum(bridge) - here, bridges - {bridge}
