"""Feed a monster. Score its strength times the round, less that of its stronger hungry neighbour."""

from grundy import Gain

N = 6
strength = [(7 * i * i + 3 * i) % 19 + 1 for i in range(N)]


def moves(fed):
    round_number = fed.bit_count() + 1
    for i in range(N):
        if not fed & 1 << i:
            rivals = [strength[j] for j in (i - 1, i + 1) if 0 <= j < N and not fed >> j & 1]
            yield Gain(strength[i] * round_number - max(rivals, default=0), fed | 1 << i)
