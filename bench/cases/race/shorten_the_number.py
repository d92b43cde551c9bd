"""Replace two neighbouring digits by the digits of their product, if that makes the number smaller."""


def start(length):
    return "".join(str(i * i % 7 + 1) for i in range(length))


def moves(digits):
    for i in range(len(digits) - 1):
        pair = digits[i : i + 2]
        product = int(pair[0]) * int(pair[1])
        if product < 10 or product < int(pair):
            yield f"{digits[:i]}{product}{digits[i + 2 :]}"
