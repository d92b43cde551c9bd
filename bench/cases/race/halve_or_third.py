"""Take one stone, or leave a half or a third of them, rounded either way."""


def moves(stones):
    if stones == 0:
        return set()
    shares = {share for parts in (2, 3) for share in (stones // parts, -(-stones // parts))}
    return {share for share in shares if share < stones} | {stones - 1}
