"""Do a task that waits for no other, or two such tasks whose numbers differ by at most three."""

from itertools import combinations

NEEDS = {task: {task // 3, task - 7} & set(range(task)) for task in range(50)}


def start(tasks):
    return frozenset(range(tasks))


def moves(todo):
    ready = sorted(task for task in todo if not NEEDS[task] & todo)
    singles = [todo - {task} for task in ready]
    return singles + [todo - {a, b} for a, b in combinations(ready, 2) if b - a <= 3]
