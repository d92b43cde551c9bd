"""Say a word that begins with the last four letters of the one before. Words may be said again."""

from collections import defaultdict

N = 1000


def spell(number):
    return "".join(chr(ord("a") + number // 20**place % 20) for place in range(8))


WORDS = [spell(i * i * 2654435761 % 25599999989) for i in range(N)] + ["aaaabcde", "aaaafghi"]
endings = defaultdict(list)
for word in WORDS:
    endings[word[:4]].append(word[-4:])


def moves(ending):
    return endings.get(ending, [])
