"""Cut a joint of your own colour, or a green one. All that stood on it falls."""


def start(count, height):
    return tuple(
        sorted(
            "".join("BRRBG"[(s * s + 3 * h * h + s * h) % 7 % 5] for h in range(height)) for s in range(count)
        )
    )


def cuts(stalks, colours):
    for i, stalk in enumerate(stalks):
        others = stalks[:i] + stalks[i + 1 :]
        for height, joint in enumerate(stalk):
            if joint in colours:
                yield tuple(sorted(others + (stalk[:height],)))


def left(stalks):
    return cuts(stalks, "BG")


def right(stalks):
    return cuts(stalks, "RG")
