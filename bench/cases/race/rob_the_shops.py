"""Rob a shop in a street. Its neighbours then close, and the robber gets its takings and a tenth of theirs."""

from grundy import Gain


def start(count):
    return tuple(10 + i * i * 23 % 89 for i in range(count))


def moves(street):
    for i, takings in enumerate(street):
        if takings > 0:
            lo, hi = max(i - 1, 0), min(i + 2, len(street))
            near = sum(street[lo:hi]) - takings
            yield Gain(takings + near // 10, street[:lo] + (0,) * (hi - lo) + street[hi:])
