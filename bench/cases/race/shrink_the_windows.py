"""Drop a letter from either end of a word, so long as what is left is no palindrome of two or more letters."""

N = 30
WORD = "".join("ab"[(i * i // 7 + i // 3) % 2] for i in range(N))


def is_palindrome(lo, hi):
    while lo < hi - 1:
        if WORD[lo] != WORD[hi - 1]:
            return False
        lo, hi = lo + 1, hi - 1
    return True


def moves(lo, hi):
    if hi - lo < 2:
        return []
    return [rest for rest in [(lo + 1, hi), (lo, hi - 1)] if hi - lo == 2 or not is_palindrome(*rest)]
