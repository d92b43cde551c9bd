"""Give a node one of three colours, unlike those of its neighbours."""

from collections.abc import Iterator

Colouring = tuple[int, ...]


def start(nodes: int) -> Colouring:
    return (0,) * nodes


def neighbours(node: int, nodes: int) -> list[int]:
    return [(node + step) % nodes for step in (1, -1, 4, -4)]


def moves(colours: Colouring) -> Iterator[Colouring]:
    for node, colour in enumerate(colours):
        if not colour:
            near = {colours[other] for other in neighbours(node, len(colours))}
            for new in {1, 2, 3} - near:
                yield colours[:node] + (new,) + colours[node + 1 :]
