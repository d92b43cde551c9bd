"""Break a rod into two whose lengths differ by at most five, or throw away two rods of one length."""


def start(length):
    return (length,)


def moves(rods):
    seen = set()
    for i, rod in enumerate(rods):
        others = rods[:i] + rods[i + 1 :]
        options = [others + (short, rod - short) for short in range(1, rod // 2 + 1) if rod - 2 * short <= 5]
        if others[i : i + 1] == (rod,):
            options.append(others[:i] + others[i + 1 :])
        for option in options:
            key = tuple(sorted(option))
            if key not in seen:
                seen.add(key)
                yield key
