"""Take a coin of your own metal from a stack, and with it all that lie above."""


def take(stacks, metal):
    found = set()
    for i, stack in enumerate(stacks):
        for height, coin in enumerate(stack):
            if coin == metal:
                found.add(tuple(sorted(stacks[:i] + (stack[:height],) + stacks[i + 1 :])))
    return found


def left(stacks):
    return take(stacks, "G")


def right(stacks):
    return take(stacks, "S")
