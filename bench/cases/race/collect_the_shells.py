"""Sow the shells of one of your pits onwards. Each that passes your store stays there, and a last one there earns another turn."""

from grundy import Again, Gain


def moves(mine, yours):
    size = len(mine)
    for pit, shells in enumerate(mine):
        if not shells:
            continue
        ring = [*mine, 0, *yours]
        ring[pit] = 0
        for step in range(1, shells + 1):
            ring[(pit + step) % len(ring)] += 1
        near, store, far = tuple(ring[:size]), ring[size], tuple(ring[size + 1 :])
        ends_in_store = (pit + shells) % len(ring) == size
        yield Gain(store, Again((near, far)) if ends_in_store else (far, near))
