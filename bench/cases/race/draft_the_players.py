"""Two coaches draft from three queues. A pick scores the player's skill, and a star lets the coach pick again."""

from grundy import Again, Gain

N = 5
QUEUES = [[(i * i * (q + 3) + 11 * i + q) % 40 for i in range(N)] for q in range(3)]


def moves(a, b, c):
    heads = (a, b, c)
    for q, head in enumerate(heads):
        if head == N:
            continue
        after = tuple(h + (k == q) for k, h in enumerate(heads))
        skill = QUEUES[q][head]
        yield Gain(skill, Again(after) if skill >= 36 else after)
