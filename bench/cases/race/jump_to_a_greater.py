"""Put a token on any cell. It then jumps to a cell with a greater number, by a multiple of the number that it is on."""

N = 101
a = [i * 7919 % N + 1 for i in range(N)]


def start(_):
    return -1


def moves(i):
    if i < 0:
        return range(0, N, 1000)
    return [j for j in range(i % a[i], N, a[i]) if a[j] > a[i]]
