"""Remove an outer row or column of a matrix, if its sum is not a multiple of three."""

N = 6
A = [[(r * r * 5 + c * 7 + r * c * c) % 23 for c in range(N)] for r in range(N)]


def moves(top, bottom, left, right):
    if top == bottom or left == right:
        return
    if sum(A[top][left:right]) % 3:
        yield top + 1, bottom, left, right
    if sum(A[bottom - 1][left:right]) % 3:
        yield top, bottom - 1, left, right
    if sum(A[r][left] for r in range(top, bottom)) % 3:
        yield top, bottom, left + 1, right
    if sum(A[r][right - 1] for r in range(top, bottom)) % 3:
        yield top, bottom, left, right - 1
