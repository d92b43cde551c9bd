"""Remove one sock, or two socks of one colour with all that lie between them, from a line."""


def start(n):
    return "".join("rgby"[i * i * 3 // 5 % 4] for i in range(n))


def moves(line):
    after = set()
    for i, sock in enumerate(line):
        after.add(line[:i] + line[i + 1 :])
        twin = line.find(sock, i + 1)
        if twin != -1:
            after.add(line[:i] + line[twin + 1 :])
    return after
