"""Add a puff or three of air, or make it two, three or five times as much. It must stay short of bursting."""

BURST = 100
PUMPS = [lambda air: air + 1, lambda air: air + 3, *(lambda air, k=k: air * k for k in (2, 3, 5))]


def moves(air):
    return [after for pump in PUMPS if (after := pump(air)) < BURST]
