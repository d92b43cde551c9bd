"""Left adds one or doubles, and Right adds two or three, or adds a half. Nobody may pass the limit."""

LIMIT = 100
LEFT = (lambda n: n + 1, lambda n: 2 * n)
RIGHT = (lambda n: n + 2, lambda n: n + 3, lambda n: n + (n + 1) // 2)


def reach(n, rules):
    return [rule(n) for rule in rules if rule(n) <= LIMIT]


def left(n):
    return reach(n, LEFT)


def right(n):
    return reach(n, RIGHT)
