"""Take up to four stones from a jar and put fewer of them in the next one, if there is a next."""


def moves(a, b, c):
    jars = [a, b, c]
    for i in range(3):
        for taken in range(1, min(jars[i], 4) + 1):
            for put in range(taken if i < 2 else 1):
                after = jars[:]
                after[i] -= taken
                if i < 2:
                    after[i + 1] += put
                yield tuple(after)
