"""Erase a digit, so long as the number that is left is no multiple of seven and has no leading zero."""


def start(length):
    return "".join(str((i * i * 3 + i + 7) % 10) for i in range(length))


def moves(digits):
    shorter = {digits[:i] + digits[i + 1 :] for i in range(len(digits))}
    return [rest for rest in shorter if rest and not rest.startswith("0") and int(rest) % 7]
