"""Push a stone left along a strip, or leap it over one neighbour. A stone that reaches the edge falls off."""


def start(length, stones):
    return "." * (length - stones) + "o" * stones


def moves(strip):
    for pattern, replacement in (".o", "o."), (".oo", "oo."):
        at = -1
        while True:
            try:
                at = strip.index(pattern, at + 1)
            except ValueError:
                break
            yield strip[:at] + replacement + strip[at + len(pattern) :]
    if strip.startswith("o"):
        yield "." + strip[1:]
