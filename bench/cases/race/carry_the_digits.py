"""Take one from a digit, and add it to the next digit if there is one below nine."""


def moves(number):
    digits = list(map(int, str(number)))
    for i, digit in enumerate(digits):
        if digit:
            after = digits[:]
            after[i] -= 1
            if i + 1 < len(after) and after[i + 1] < 9:
                after[i + 1] += 1
            yield int("".join(map(str, after)))
