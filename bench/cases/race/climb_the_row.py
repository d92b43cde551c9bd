"""Move a token along a permutation to a larger number, by a multiple of the number that it stands on."""

N = 8
row = [i * 7919 % N + 1 for i in range(N)]


def moves(i):
    step = row[i]
    return [j for j in range(i % step, N, step) if row[j] > step]
