"""Join two islands into one, if their sizes differ by at most two. All begin with a size of one."""


def start(count):
    return (1,) * count


def moves(islands):
    results = set()
    for i in range(len(islands)):
        for j in range(i):
            if abs(islands[i] - islands[j]) <= 2:
                others = [size for k, size in enumerate(islands) if k != i and k != j]
                results.add(tuple(sorted(others + [islands[i] + islands[j]], reverse=True)))
    return results
