"""Nim in which one turn may shrink up to k piles, each by its own amount. Whoever cannot move loses.
Source: E. H. Moore, Annals of Mathematics 11 (1910).
"""

import itertools


def moves(piles: tuple[int, ...], k: int):
    seen = set()
    for r in range(1, k + 1):
        for chosen in itertools.combinations(range(len(piles)), r):
            for sizes in itertools.product(*(range(piles[i]) for i in chosen)):
                new = list(piles)
                for i, s in zip(chosen, sizes):
                    new[i] = s
                seen.add((tuple(sorted(new)), k))
    return seen


def cases(size: int):
    for n in range(1, 6):
        for piles in itertools.combinations_with_replacement(range(1, size + 1), n):
            for k in range(1, min(n, 3) + 1):
                yield piles, k


def claim(piles: tuple[int, ...], k: int) -> bool:
    return any(sum(p >> bit & 1 for p in piles) % (k + 1) for bit in range(max(piles).bit_length()))
