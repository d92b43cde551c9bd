# ruff: noqa: F821
"""The methods of strings, for the compiler to inline. This goes on from `prelude.py`."""


def _is_at(text, part, at):
    if at + len(part) > len(text):
        return False
    for i in range(len(part)):
        if text[at + i] != part[i]:
            return False
    return True


def _first_place(text, part, start):
    _need(_is_str(part) and _is_int(start))
    return max(start + len(text), 0) if start < 0 else +start


def _last_place(text, stop):
    return len(text) if stop is None else _clamped(stop, len(text))


def str__startswith(text, part, start=0, /):
    if _is_fixed(part) and not _is_str(part) and not _is_list(part):
        return any(_is_at(text, one, _first_place(text, one, start)) for one in part)
    return _is_at(text, part, _first_place(text, part, start))


def str__endswith(text, part, /):
    if _is_fixed(part) and not _is_str(part) and not _is_list(part):
        return any(_ends_with(text, one) for one in part)
    return _ends_with(text, part)


def _ends_with(text, part):
    _need(_is_str(part))
    return len(part) <= len(text) and _is_at(text, part, len(text) - len(part))


def _find_in_long(text, part, first, last):
    # The last few letters are kept in one word, so that most places take one test that is easy to predict.
    span = min(len(part), 8)
    mask, wanted, window = (1 << 7 * span) - 1, 0, 0
    for i in range(span):
        wanted = (wanted << 7 | ord(part[i]) & 127) & mask
    for end in range(first, last + span):
        window = (window & 0x1_FFFF_FFFF_FFFF) << 7 | ord(text[end]) & 127
        if window & mask == wanted and end + 1 - span >= first and _is_at(text, part, end + 1 - span):
            return end + 1 - span
    return -1


def str__find(text, part, start=0, stop=None, /):
    first, last = _first_place(text, part, start), _last_place(text, stop) - len(part)
    if _is_known(len(text)) and len(text) > 64 and part and first <= last:
        return _find_in_long(text, part, first, last)
    for at in range(first, last + 1):
        if _is_at(text, part, at):
            return at
    return -1


def str__rfind(text, part, start=0, stop=None, /):
    before = _first_place(text, part, start) - 1
    for at in range(_last_place(text, stop) - len(part), before, -1):
        if _is_at(text, part, at):
            return at
    return -1


def str__index(text, part, start=0, stop=None, /):
    at = str__find(text, part, start, stop)
    if at < 0:
        raise ValueError
    return at


def str__rindex(text, part, start=0, stop=None, /):
    at = str__rfind(text, part, start, stop)
    if at < 0:
        raise ValueError
    return at


def str__count(text, part, start=None, stop=None, /):
    _need(_is_str(part))
    if start is not None or stop is not None:
        text = text[start:stop]
    if _is_known(len(part)) and len(part) == 1:
        return tuple__count(text, part[0])
    return sum(1 for _ in _pieces(text, part, -1)) - 1


def _pieces(text, separator, most):
    _need(_is_str(separator) and _is_int(most))
    assert separator
    start = 0
    while start >= 0:
        stop = str__find(text, separator, start) if most else -1
        yield text[start : stop if stop >= 0 else len(text)]
        start, most = stop + len(separator) if stop >= 0 else -1, most - 1


def _is_space(letter):
    return 9 <= _ascii(letter) <= 13 or 28 <= ord(letter) <= 32


def _words(text):
    start = 0
    for at in range(len(text) + 1):
        if at == len(text) or _is_space(text[at]):
            if start < at:
                yield text[start:at]
            start = at + 1


def str__split(text, separator=_absent, most=-1, /):
    return list(_words(text) if separator is _absent else _pieces(text, separator, most))


def str__rsplit(text, separator, most=-1, /):
    _need(_is_str(separator))
    return [piece[::-1] for piece in _pieces(text[::-1], separator[::-1], most)][::-1]


def str__splitlines(text, /):
    assert all(letter == "\n" or _ascii(letter) >= 32 for letter in text)
    return [line for line in _pieces(str__removesuffix(text, "\n"), "\n", -1) if text]


def str__partition(text, separator, /):
    at = str__find(text, separator)
    assert separator
    return (text, "", "") if at < 0 else (text[:at], separator, text[at + len(separator) :])


def str__rpartition(text, separator, /):
    at = str__rfind(text, separator)
    assert separator
    return ("", "", text) if at < 0 else (text[:at], separator, text[at + len(separator) :])


def _translated(letter, table):
    code = table.get(ord(letter), ord(letter))
    _need(_is_int(code))
    return chr(code)


def str__translate(text, table, /):
    return _like(text, (_translated(letter, table) for letter in text))


def str__removeprefix(text, part, /):
    return text[len(part) if str__startswith(text, part) else 0 :]


def str__removesuffix(text, part, /):
    return text[: len(text) - (len(part) if str__endswith(text, part) else 0)]


def str__zfill(text, width, /):
    _need(_is_int(width))
    sign = 1 if text[:1] == "-" or text[:1] == "+" else 0
    return text[:sign] + "0" * (width - len(text)) + text[sign:]


def _padding(text, width, letter):
    _need(_is_int(width) and _is_str(letter))
    assert len(letter) == 1
    return letter * (width - len(text))


def str__ljust(text, width, letter=" ", /):
    return text + _padding(text, width, letter)


def str__center(text, width, letter=" ", /):
    padding = _padding(text, width, letter)
    before = len(padding) // 2 + (len(padding) & width & 1)
    return padding[:before] + text + padding[before:]


def str__rjust(text, width, letter=" ", /):
    return _padding(text, width, letter) + text


def str____getitem__(text, at, /):
    return text[at]


def _is_between(letter, first, last):
    return ord(first) <= _ascii(letter) <= ord(last)


def _recased(text, up, down):
    for letter in text:
        shift = down * _is_between(letter, "A", "Z") - up * _is_between(letter, "a", "z")
        yield chr(ord(letter) + 32 * shift)


def str__upper(text, /):
    return _like(text, _recased(text, 1, 0))


def str__lower(text, /):
    return _like(text, _recased(text, 0, 1))


def str__swapcase(text, /):
    return _like(text, _recased(text, 1, 1))


def str__isdigit(text, /):
    return len(text) > 0 and all(_is_between(c, "0", "9") for c in text)


def str__isalpha(text, /):
    return len(text) > 0 and all(_is_between(c, "a", "z") or _is_between(c, "A", "Z") for c in text)


def _has_between(text, first, last):
    return any(_is_between(c, first, last) for c in text)


def str__islower(text, /):
    return _has_between(text, "a", "z") and not _has_between(text, "A", "Z")


def str__isupper(text, /):
    return _has_between(text, "A", "Z") and not _has_between(text, "a", "z")


def str__replace(text, old, new, most=-1, /):
    _need(_is_str(new))
    return str__join(new, _pieces(text, old, most))


def _is_stripped(letter, letters):
    return _is_space(letter) if letters is _absent else letter in letters


def str__lstrip(text, letters=_absent, /):
    _need(letters is _absent or _is_str(letters))
    start = 0
    while start < len(text) and _is_stripped(text[start], letters):
        start += 1
    return text[start:]


def str__rstrip(text, letters=_absent, /):
    _need(letters is _absent or _is_str(letters))
    stop = len(text)
    while stop > 0 and _is_stripped(text[stop - 1], letters):
        stop -= 1
    return text[:stop]


def str__strip(text, letters=_absent, /):
    return str__rstrip(str__lstrip(text, letters), letters)


def _between(separator, parts):
    for i, part in enumerate(parts):
        if separator and i:
            yield separator
        yield part


def str__join(separator, parts, /):
    return _like(separator, _between(separator, parts))
