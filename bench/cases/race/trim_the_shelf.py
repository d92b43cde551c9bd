"""Take up to three books from one end of a shelf, and score their pages."""

from grundy import Gain

N = 12
pages = [(i * i * 13 + 7 * i) % 300 - 90 for i in range(N)]


def moves(left, right):
    res = []
    for k in range(1, min(3, right - left) + 1):
        res.append(Gain(sum(pages[left : left + k]), (left + k, right)))
        res.append(Gain(sum(pages[right - k : right]), (left, right - k)))
    return res
