"""Move any number of books from a shelf to the one before it. Those from the first shelf leave, two at most."""


def moves(shelves):
    result = []
    for i in range(len(shelves)):
        most = shelves[i] if i else min(2, shelves[i])
        for count in range(1, most + 1):
            after = shelves.copy()
            after[i] -= count
            if i:
                after[i - 1] += count
            result.append(after)
    return result
