"""Take a cube, or a cube and one more if the pile is odd."""

CUBES = [k**3 for k in range(1, 200)]


def moves(n):
    out = []
    for cube in CUBES:
        if cube > n:
            break
        out.append(n - cube)
        if n % 2 and cube < n:
            out.append(n - cube - 1)
    return out
