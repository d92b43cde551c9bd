"""What formulas printed as Python may call. A formula takes the definitions that it names."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import accumulate, combinations, groupby, pairwise
from math import gcd, isqrt, prod
from operator import or_, xor

__all__ = ["accumulate", "gcd", "or_", "reduce", "xor"]


def low_bit(n: int) -> int:
    return n & -n


def high_bit(n: int) -> int:
    return (1 << n.bit_length()) >> 1


def trailing_zeros(n: int) -> int:
    return (n & -n).bit_length() - 1


def odd_part(n: int) -> int:
    return n // (n & -n)


def triangle(n: int) -> int:
    return n * (n + 1) // 2


def xor_below(n: int) -> int:
    return (0, n - 1, 1, n)[n % 4]


def golden(n: int) -> int:
    return (n + isqrt(5 * n * n)) // 2


def least_zeckendorf_term(n: int) -> int:
    term, following = 1, 2
    while following <= n:
        term, following = following, term + following
    return n if term >= n else least_zeckendorf_term(n - term)


def digits(n: int) -> list[int]:
    return [int(digit) for digit in str(n)]


def bits(n: int) -> list[int]:
    return [int(bit) for bit in bin(n)[2:]]


def decimal_zeros(n: int) -> int:
    return len(str(n)) - len(str(n).rstrip("0"))


def prime_factors(n: int) -> list[int]:
    factors, p = [], 2
    while p * p <= n:
        while n % p == 0:
            factors.append(p)
            n //= p
        p += 1
    return [*factors, n] if n > 1 else factors


def divisor_count(n: int) -> int:
    return prod(power + 1 for power in run_lengths(prime_factors(n)))


def least_prime(n: int) -> int:
    return min(prime_factors(n), default=n)


def nim_product(a: int, b: int, width: int = 64) -> int:
    if a < 2 or b < 2:
        return a * b
    half = width // 2
    a1, a0 = a >> half, a % (1 << half)
    b1, b0 = b >> half, b % (1 << half)
    low = nim_product(a0, b0, half)
    if a1 == b1 == 0:
        return low
    high = nim_product(a0 ^ a1, b0 ^ b1, half) ^ low
    return high << half ^ low ^ nim_product(nim_product(a1, b1, half), 1 << half - 1, half)


def mex(a: Sequence[int]) -> int:
    return min(set(range(len(a) + 1)) - set(a))


def positive_mex(a: Sequence[int]) -> int:
    return min(set(range(len(a) + 2)) - {0, *a})


def alternating_sum(a: Sequence[int]) -> int:
    return sum(a[::2]) - sum(a[1::2])


def inversions(a: Sequence[int]) -> int:
    return sum(x > y for x, y in combinations(a, 2))


def leading(flags: Sequence[int]) -> int:
    return [*flags, 0].index(0)


def is_palindrome(a: Sequence[object]) -> bool:
    return a == a[::-1]


def gaps(a: Sequence[int]) -> list[int]:
    return [y - x for x, y in pairwise(a)]


def distances(a: Sequence[int]) -> list[int]:
    return [abs(x - y) for x, y in combinations(a, 2)]


def run_lengths(a: Sequence[object]) -> list[int]:
    return [len(list(run)) for _, run in groupby(a)]


def bit_columns(a: Sequence[int]) -> list[int]:
    return [sum(x >> bit & 1 for x in a) for bit in range(max(a, default=0).bit_length())]


def places(flags: Sequence[int]) -> list[int]:
    return [i for i, flag in enumerate(flags) if flag]


def streaks(flags: Sequence[int]) -> list[int]:
    return [len(list(run)) for flag, run in groupby(flag != 0 for flag in flags) if flag]


def cells(rows: Sequence[Sequence[int]]) -> list[int]:
    return [cell for row in rows for cell in row]


def lines(rows: Sequence[Sequence[int]], line_of: Callable[[int, int], int]) -> list[list[int]]:
    found = {}
    for i, row in enumerate(rows):
        for j, cell in enumerate(row):
            found.setdefault(line_of(i, j), []).append(cell)
    return [found[line] for line in sorted(found)]


def columns(rows: Sequence[Sequence[int]]) -> list[list[int]]:
    return lines(rows, lambda i, j: j)


def diagonals(rows: Sequence[Sequence[int]]) -> list[list[int]]:
    return lines(rows, lambda i, j: j - i)


def antidiagonals(rows: Sequence[Sequence[int]]) -> list[list[int]]:
    return lines(rows, lambda i, j: i + j)


def parent_edges(parents: Sequence[int], first: int) -> list[tuple[int, int]]:
    return [(parent, child) for child, parent in enumerate(parents, first)]


def rooted(edges: Iterable[Sequence[int]], root: int) -> list[object]:
    near = {root: []}
    for a, b in edges:
        near.setdefault(a, []).append(b)
        near.setdefault(b, []).append(a)

    def below(vertex: int, parent: int) -> list[object]:
        return [below(child, vertex) for child in near[vertex] if child != parent]

    return below(root, root)
