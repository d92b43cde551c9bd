"""Turn "ba" into "ab", or "bba" into "abb", anywhere on a string of beads."""

RULES = [("ba", "ab"), ("bba", "abb")]


def start(n):
    return "b" * (n // 2) + "a" * (n - n // 2)


def moves(beads):
    return [
        beads[:i] + new + beads[i + len(old) :]
        for old, new in RULES
        for i in range(len(beads))
        if beads.startswith(old, i)
    ]
