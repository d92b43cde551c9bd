"""Send two dancers who know each other onto the floor. Whoever finds no such pair loses."""

N = 10
friends = {u: {(u + 1) % N, (u * 3 + 2) % N, (u * u + 5) % N} - {u} for u in range(N)}
PAIRS = sorted({1 << u | 1 << v for u, known in friends.items() for v in known})


def moves(dancing):
    for pair in PAIRS:
        if not dancing & pair:
            yield dancing | pair
