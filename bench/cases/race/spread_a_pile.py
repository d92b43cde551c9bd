"""Pick up a pile, throw one stone away, and deal the rest one each onto the smallest other piles or as a new one."""


def start(n):
    return (n, n // 2, n // 3, n // 4)


def moves(piles):
    seen = set()
    for i, size in enumerate(piles):
        others = sorted(piles[:i] + piles[i + 1 :])
        for dealt in range(min(size - 1, len(others)) + 1):
            after = [p + 1 for p in others[:dealt]] + others[dealt:]
            if size - 1 > dealt:
                after.append(size - 1 - dealt)
            seen.add(tuple(sorted(after, reverse=True)))
    return seen
