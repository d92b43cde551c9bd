"""Paint one post of a ring, or two that are three apart. No three painted posts may stand in a row."""


def start(posts):
    return 0, posts


def has_three(painted, posts):
    twice = painted | painted << posts
    return twice & twice >> 1 & twice >> 2 != 0


def moves(painted, posts):
    for post in range(posts):
        for brush in 1 << post, 1 << post | 1 << (post + 3) % posts:
            if not painted & brush and not has_three(painted | brush, posts):
                yield painted | brush, posts
