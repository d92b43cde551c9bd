# ruff: noqa: F821
"""Built-in functions and methods for the compiler to inline. CPython never runs this file.

`math_gcd` stands for `math.gcd`, and `list__pop` for the method `list.pop`. Where a call would raise an
error, these need only raise any: the interpreter then runs the position and reports it. They may use:

    _absent, _never          a default that no caller can give; a first value that is never read
    _decline()               leaves the rule file's call to the run time
    _is_known(n)             whether n is a constant; like the other tests, decided when compiling
    _is_int, _is_bool        whether it is an integer or a bool; a bool
    _is_str, _is_list        whether it is a string; a list
    _is_indexed, _is_fixed   whether it is a sequence or a range; one that nothing changes
    _are_indexed(all)        whether each of them is a sequence or a range
    _is_inspected(set)       whether anything depends on its members being sorted and distinct
    _ascii(letter)           its code point; past 127, the call is left to the run time
    _like(model, items)      a new container of the model's type
    _sorted(items)           the items of a sequence in order, as a tuple
    _append, _insert, _remove(of, at, count)
    _has_own_bit(set, x)     whether x, which is about to be added, can be told from the members by a bit
    _search(set, x)          the index of x, or the complement of where it would go
    _place_for(set, x)       the same, where x is about to be added
"""

# Operators


def _power(base, exponent):
    power = 1
    while exponent:
        if exponent & 1:
            power *= base
        exponent >>= 1
        if exponent:
            base *= base
    return power


def _number(text, radix=10):
    assert text
    number = 0
    for i in range(len(text)):
        digit = int(text[i])
        assert digit < radix
        number = radix * number + digit
    return number


def _same_items(a, b):
    if len(a) != len(b):
        return False
    for i in range(len(b) if _is_known(len(b)) else len(a)):
        if a[i] != b[i]:
            return False
    return True


def _precedes(a, b, strictly):
    for i in range(min(len(a), len(b))):
        if a[i] != b[i]:
            return a[i] < b[i]
    return len(a) < len(b) if strictly else len(a) <= len(b)


def _has_item(items, wanted):
    for item in items:
        if item == wanted:
            return True
    return False


def _has_text(text, part):
    return str__find(text, part) >= 0


def _is_subset(a, b, strictly):
    return len(a) + strictly <= len(b) and all(x in b for x in a)


def _same_members(a, b):
    return len(a) == len(b) and all(x in b for x in a)


def _inside(a, b):
    return (x for x in a if x in b)


def _outside(a, b):
    return (x for x in a if x not in b)


def _in_one(a, b):
    return itertools_chain(_outside(a, b), _outside(b, a))


def _fixed(items):
    return items if _is_fixed(items) else tuple(items)


def _need(holds):
    if not holds:
        _decline()


# Built-in functions


def all(items, /):
    for item in items:
        if not item:
            return False
    return True


def any(items, /):
    for item in items:
        if item:
            return True
    return False


def sum(items, /, start=0):
    _need(not _is_str(start))
    for item in items:
        start = start + item
    return start


def pow(base, exponent, modulus, /):
    _need(_is_int(base) and _is_int(exponent) and _is_int(modulus))
    assert exponent >= 0
    power, base = 1 % modulus, base % modulus
    while exponent:
        if exponent & 1:
            power = power * base % modulus
        base, exponent = base * base % modulus, exponent >> 1
    return power


def divmod(a, b, /):
    return a // b, a % b


def iter(items, /):
    yield from items


def next(items, default=_absent, /):
    for item in items:
        return item
    assert default is not _absent
    return default


def enumerate(iterable, start=0):
    _need(_is_int(start))
    if _is_fixed(iterable):
        for i in range(len(iterable)):
            yield start + i, iterable[i]
    else:
        count = +start
        for item in iterable:
            yield count, item
            count += 1


def reversed(items, /):
    _need(_is_indexed(items))
    return (items[i] for i in range(len(items) - 1, -1, -1))


def map(function, items, /, *more):
    if more:
        return (function(*row) for row in zip(items, *more))
    return (function(item) for item in items)


def filter(keeps, items, /):
    return (item for item in items if (item if keeps is None else keeps(item)))


def zip(*columns):
    if _are_indexed(columns):
        if columns:
            length = min([len(column) for column in columns])
            for i in range(length):
                yield tuple([column[i] for column in columns])
            assert length == min([len(column) for column in columns])
        return
    _need(_is_known(len(columns)) and len(columns) == 2)
    a, b = columns
    _need(_is_fixed(a) or _is_fixed(b))
    if _is_fixed(b):
        for i, item in enumerate(a):
            if i == len(b):
                return
            yield item, b[i]
    elif a:
        for i, item in enumerate(b):
            yield a[i], item
            if i + 1 == len(a):
                return


def _best(items, key, default, is_max):
    found = False
    best = rank = _never
    if _is_fixed(items) and default is _absent and key is None:
        best = items[0]
        for item in items:
            best = item if (item > best if is_max else item < best) else best
        return best
    for item in items:
        own = item if key is None else key(item)
        if not found or (own > rank if is_max else own < rank):
            found, best, rank = True, item, own
    if found:
        return best
    assert default is not _absent
    return default


def max(first, /, *others, key=None, default=_absent):
    _need(_is_known(len(others)) and (default is _absent or not others))
    return _best((first, *others) if others else first, key, default, True)


def min(first, /, *others, key=None, default=_absent):
    _need(_is_known(len(others)) and (default is _absent or not others))
    return _best((first, *others) if others else first, key, default, False)


def _in_order(items, key, reverse):
    _need(_is_int(reverse))
    if key is None:
        row = _sorted(items if _is_indexed(items) and not _is_fixed(items) else tuple(items))
        return row[::-1] if reverse else row
    # Equal keys keep their order, in reverse too.
    row, sign = tuple(items), -1 if reverse else 1
    ranks = _sorted([(key(item), sign * i) for i, item in enumerate(row)])
    return tuple([row[sign * i] for _, i in (ranks[::-1] if reverse else ranks)])


def sorted(items, /, *, key=None, reverse=False):
    return list(_in_order(items, key, reverse))


# Modules


def functools_reduce(function, items, initial=_absent, /):
    if initial is _absent and _is_fixed(items):
        return functools_reduce(function, (items[i] for i in range(1, len(items))), items[0])
    if initial is _absent:
        begun, total = False, _never
        for item in items:
            begun, total = True, function(total, item) if begun else item
        assert begun
        return total
    for item in items:
        initial = function(initial, item)
    return initial


def math_gcd(*numbers):
    a = 0
    for number in numbers:
        _need(_is_int(number))
        b = abs(number)
        while b:
            a, b = b, a % b
    return a


def math_lcm(a, b, /):
    return abs(a * b) // math_gcd(a, b) if a and b else 0 * math_gcd(a, b)


def math_prod(items, /, *, start=1):
    for item in items:
        start = start * item
    return start


def operator_add(a, b, /):
    return a + b


def operator_mul(a, b, /):
    return a * b


def operator_xor(a, b, /):
    return a ^ b


def operator_or_(a, b, /):
    return a | b


def operator_and_(a, b, /):
    return a & b


def bisect_bisect_left(row, x, /):
    return _first_where(row, lambda item: not item < x)


def bisect_bisect_right(row, x, /):
    return _first_where(row, lambda item: x < item)


def bisect_bisect(row, x, /):
    return bisect_bisect_right(row, x)


def _first_where(row, holds):
    _need(_is_indexed(row))
    low, high = 0, len(row)
    while low < high:
        middle = (low + high) // 2
        if holds(row[middle]):
            high = middle
        else:
            low = middle + 1
    return low


def itertools_chain(*parts):
    for part in parts:
        yield from part


def itertools_count(start=0, step=1):
    _need(_is_int(start) and _is_int(step))
    while True:
        yield start
        start += step


def itertools_repeat(item, times=None):
    _need(times is None or _is_int(times))
    return (item for _ in (itertools_count() if times is None else range(times)))


def itertools_chain_from_iterable(parts, /):
    return (item for part in parts for item in part)


def itertools_takewhile(holds, items, /):
    for item in items:
        if not holds(item):
            return
        yield item


def itertools_groupby(items, /):
    _need(_is_fixed(items))
    start = 0
    while start < len(items):
        stop = start + 1
        while stop < len(items) and items[stop] == items[start]:
            stop += 1
        yield items[start], iter(items[start:stop])
        start = stop


def itertools_pairwise(items, /):
    _need(_is_fixed(items))
    for i in range(1, len(items)):
        yield items[i - 1], items[i]


def itertools_accumulate(iterable, func=None, *, initial=None):
    begun = initial is not None
    total = _never
    if begun:
        total = initial
        yield total
    for item in iterable:
        total = (total + item if func is None else func(total, item)) if begun else item
        begun = True
        yield total


def itertools_product(*pools, repeat=1):
    assert repeat >= 0
    return _product(tuple([_fixed(pool) for pool in pools]) * repeat)


def _product(pools):
    n = len(pools)
    if _is_known(n) and 0 < n <= 4:
        for first in pools[0]:
            if n == 1:
                yield (first,)
            else:
                for rest in _product(pools[1:]):
                    yield (first,) + rest
        return
    sizes, at = tuple([len(pool) for pool in pools]), [0] * n
    i = -1 if 0 in sizes else 0
    while i >= 0:
        yield tuple([pools[j][at[j]] for j in range(n)])
        i = n - 1
        while i >= 0 and at[i] + 1 == sizes[i]:
            at[i] = 0
            i -= 1
        if i >= 0:
            at[i] += 1


def itertools_combinations(iterable, r):
    assert r >= 0
    return _choices(_fixed(iterable), r, 0, 1)


def itertools_combinations_with_replacement(iterable, r):
    assert r >= 0
    return _choices(_fixed(iterable), r, 0, 0)


def _choices(pool, r, first, gap):
    """Rows of r items of the pool from `first` on, each at least `gap` places after the one before."""
    n = len(pool)
    if _is_known(r) and r <= 3:
        if r == 0:
            yield ()
            return
        for i in range(first, n):
            for rest in _choices(pool, r - 1, i + gap, gap):
                yield (pool[i],) + rest
        return
    at = [0] * r
    for j in range(r):
        at[j] = gap * j
    i = 0 if r == 0 or at[-1] < n else -1
    while i >= 0:
        yield tuple([pool[at[j]] for j in range(r)])
        i = r - 1
        while i >= 0 and at[i] == n - 1 - gap * (r - 1 - i):
            i -= 1
        if i >= 0:
            at[i] += 1
            for j in range(i + 1, r):
                at[j] = at[j - 1] + gap


def itertools_permutations(iterable, r=None):
    _need(r is not None and _is_known(r) and r == 2)
    pool = _fixed(iterable)
    return ((a, b) for i, a in enumerate(pool) for j, b in enumerate(pool) if i != j)


# Tuples and lists


def tuple__count(items, wanted, /):
    count = 0
    for item in items:
        count += item == wanted
    return count


def tuple__index(items, wanted, /):
    for i in range(len(items)):
        if items[i] == wanted:
            return i
    raise ValueError


def list__clear(items, /):
    _remove(items, 0, len(items))


def list__copy(items, /):
    return list(items)


def list__append(items, item, /):
    _append(items, item)


def list__extend(items, more, /):
    for item in tuple(more) if _is_indexed(more) and not _is_fixed(more) else more:
        _append(items, item)


def _clamped(at, length):
    _need(_is_int(at))
    return max(at + length, 0) if at < 0 else min(+at, length)


def list__insert(items, at, item, /):
    _insert(items, _clamped(at, len(items)), item)


def list__pop(items, at=_absent, /):
    at = len(items) - 1 if at is _absent else at
    item = items[at]
    _remove(items, _clamped(at, len(items)), 1)
    return item


def list___delete_item(items, at, /):
    list__pop(items, at)


def list___delete_slice(items, start, stop, step, /):
    list___set_slice(items, start, stop, step, ())


def list___set_slice(items, start, stop, step, new, /):
    _need(step is None)
    new = tuple(new)
    start = 0 if start is None else _clamped(start, len(items))
    stop = len(items) if stop is None else _clamped(stop, len(items))
    _remove(items, start, stop - start)
    for i, item in enumerate(new):
        _insert(items, start + i, item)


def list__remove(items, item, /):
    _remove(items, tuple__index(items, item), 1)


def _refill(items, row):
    for i in range(len(row)):
        items[i] = row[i]


def list__reverse(items, /):
    _refill(items, items[::-1])


def list__sort(items, /, *, key=None, reverse=False):
    _refill(items, _in_order(items, key, reverse))


# Sets


def frozenset__copy(members, /):
    return _like(members, members)


def frozenset__union(members, more, /):
    return members | frozenset(more)


def frozenset__intersection(members, others, /):
    return members & frozenset(others)


def frozenset__difference(members, others, /):
    return members - frozenset(others)


def frozenset__symmetric_difference(members, others, /):
    return members ^ frozenset(others)


def frozenset__issubset(members, others, /):
    return members <= frozenset(others)


def frozenset__issuperset(members, others, /):
    return all(x in members for x in others)


def frozenset__isdisjoint(members, others, /):
    return all(x not in members for x in others)


def set__add(members, member, /):
    if not _is_inspected(members):
        _append(members, member)
    elif _has_own_bit(members, member):
        if member not in members:
            _append(members, member)
    elif (at := _place_for(members, member)) < 0:
        _insert(members, ~at, member)


def set__discard(members, member, /):
    at = _search(members, member)
    if at >= 0:
        _remove(members, at, 1)


def set__remove(members, member, /):
    at = _search(members, member)
    assert at >= 0
    _remove(members, at, 1)


def set__update(members, more, /):
    for member in more:
        set__add(members, member)


def set__difference_update(members, others, /):
    for member in others:
        set__discard(members, member)


# Strings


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


def str__startswith(text, part, start=0, /):
    return _is_at(text, part, _first_place(text, part, start))


def str__endswith(text, part, /):
    _need(_is_str(part))
    return len(part) <= len(text) and _is_at(text, part, len(text) - len(part))


def str__find(text, part, start=0, /):
    for at in range(_first_place(text, part, start), len(text) - len(part) + 1):
        if _is_at(text, part, at):
            return at
    return -1


def str__rfind(text, part, /):
    _need(_is_str(part))
    for at in range(len(text) - len(part), -1, -1):
        if _is_at(text, part, at):
            return at
    return -1


def str__index(text, part, start=0, /):
    at = str__find(text, part, start)
    assert at >= 0
    return at


def str__count(text, part, /):
    _need(_is_str(part))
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


def _words(text):
    start = 0
    for at in range(len(text) + 1):
        if at == len(text) or 9 <= _ascii(text[at]) <= 13 or 28 <= ord(text[at]) <= 32:
            if start < at:
                yield text[start:at]
            start = at + 1


def str__split(text, separator=_absent, most=-1, /):
    return list(_words(text) if separator is _absent else _pieces(text, separator, most))


def str__partition(text, separator, /):
    at = str__find(text, separator)
    assert separator
    return (text, "", "") if at < 0 else (text[:at], separator, text[at + len(separator) :])


def str__removeprefix(text, part, /):
    return text[len(part) if str__startswith(text, part) else 0 :]


def str__removesuffix(text, part, /):
    return text[: len(text) - (len(part) if str__endswith(text, part) else 0)]


def str__zfill(text, width, /):
    _need(_is_int(width))
    sign = 1 if text[:1] == "-" or text[:1] == "+" else 0
    return text[:sign] + "0" * (width - len(text)) + text[sign:]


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


def str__lstrip(text, letters, /):
    _need(_is_str(letters))
    start = 0
    while start < len(text) and text[start] in letters:
        start += 1
    return text[start:]


def str__rstrip(text, letters, /):
    _need(_is_str(letters))
    stop = len(text)
    while stop > 0 and text[stop - 1] in letters:
        stop -= 1
    return text[:stop]


def str__strip(text, letters, /):
    return str__rstrip(str__lstrip(text, letters), letters)


def _between(separator, parts):
    for i, part in enumerate(parts):
        if separator and i:
            yield separator
        yield part


def str__join(separator, parts, /):
    return _like(separator, _between(separator, parts))
