"""Lower one digit of a string of digits, or rub out a zero together with everything after it."""


def moves(s: str):
    out = []
    for i, ch in enumerate(s):
        if ch == "0":
            out.append(s[:i])
        else:
            for d in range(int(ch)):
                out.append(s[:i] + str(d) + s[i + 1 :])
    return out
