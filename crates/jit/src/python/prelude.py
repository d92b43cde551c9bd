# ruff: noqa: F821
"""Built-in functions and methods for the compiler to inline. CPython never runs this file.

`math_gcd` stands for `math.gcd`, and `list__pop` for the method `list.pop`. Where a call would raise an
error, these need only fail, as by `assert`: the interpreter then runs the position. A `raise` must name Python's own
error, since the rules may catch it. They may use:

    _absent, _never          a default that no caller can give; a first value that is never read
    _decline()               leaves the rule file's call to the run time
    _is_known(n)             whether n is a constant; like the other tests, decided when compiling
    _is_int, _is_bool        whether it is an integer or a bool; a bool
    _is_str, _is_list        whether it is a string; a list
    _is_set, _is_mask        whether it is a set or a frozenset; one that is kept as bits
    _is_indexed, _is_fixed   whether it is a sequence or a range; one that nothing changes
    _are_indexed(all)        whether each of them is a sequence or a range
    _is_inspected(set)       whether anything depends on its members being sorted and distinct
    _ascii(letter)           its code point; past 127, the call is left to the run time
    _gcd(a, b)               of natural numbers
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
        is_letter = radix > 10 and "a" <= text[i] <= "z"
        digit = ord(text[i]) - ord("a") + 10 if is_letter else int(text[i])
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


def _is_in_range(n, start, stop, step):
    return (start <= n < stop if step > 0 else stop < n <= start) and (n - start) % step == 0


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


def _hold(attribute, value):
    if attribute:
        attribute[0] = value
    else:
        _append(attribute, value)


def _fixed(items):
    return items if _is_fixed(items) else tuple(items)


def _first_and_rest(items):
    return items[0], items[1:]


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


def zip(*columns, strict=False):
    if strict:
        _need(_are_indexed(columns))
        assert all(len(column) == len(columns[0]) for column in columns)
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
        if not items:
            raise ValueError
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
    if default is _absent:
        raise ValueError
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
        row = items if _is_indexed(items) and not _is_fixed(items) else tuple(items)
        # A set gives its members in order.
        row = row if _is_set(items) else _sorted(row)
        return row[::-1] if reverse else row
    # Equal keys keep their order, in reverse too.
    row, sign = tuple(items), -1 if reverse else 1
    ranks = _sorted([(key(item), sign * i) for i, item in enumerate(row)])
    return tuple([row[sign * i] for _, i in (ranks[::-1] if reverse else ranks)])


def sorted(items, /, *, key=None, reverse=False):
    return list(_in_order(items, key, reverse))


# Tuples and lists


def tuple__count(items, wanted, /):
    count = 0
    for item in items:
        count += item == wanted
    return count


def tuple__index(items, wanted, start=0, stop=_absent, /):
    end = len(items) if stop is _absent else _clamped(stop, len(items))
    for i in range(_clamped(start, len(items)), end):
        if items[i] == wanted:
            return i
    raise ValueError


def tuple____getitem__(items, at, /):
    return items[at]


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
    _need(step is None)
    list___set_slice(items, start, stop, step, ())


def list___set_slice(items, start, stop, step, new, /):
    new = tuple(new)
    if step is not None:
        _need(start is None or _is_int(start))
        _need((stop is None or _is_int(stop)) and _is_int(step) and _is_known(step) and step != 1)
        places = tuple(range(len(items)))[start:stop:step]
        assert len(places) == len(new)
        for at, item in zip(places, new):
            items[at] = item
        return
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


def frozenset__union(members, /, *more):
    if _is_known(len(more)) and len(more) == 1:
        return members | frozenset(more[0])
    if _is_known(len(more)) and len(more) == 2:
        return members | frozenset(more[0]) | frozenset(more[1])
    return _like(members, itertools_chain(members, itertools_chain_from_iterable(more)))


def frozenset__intersection(members, /, *more):
    if _is_known(len(more)) and len(more) == 1:
        return members & frozenset(more[0])
    common = frozenset(members)
    for others in more:
        common = common & frozenset(others)
    return _like(members, common)


def frozenset__difference(members, /, *more):
    if _is_known(len(more)) and len(more) == 1:
        return members - frozenset(more[0])
    if _is_known(len(more)) and len(more) == 2:
        return members - frozenset(more[0]) - frozenset(more[1])
    return members - frozenset(itertools_chain_from_iterable(more))


def frozenset__symmetric_difference(members, others, /):
    return members ^ frozenset(others)


def frozenset__issubset(members, others, /):
    return members <= frozenset(others)


def frozenset__issuperset(members, others, /):
    return all(x in members for x in others)


def frozenset__isdisjoint(members, others, /):
    if _is_mask(members) and _is_mask(others):
        return not members & others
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
    if at < 0:
        raise KeyError
    _remove(members, at, 1)


def set__pop(members, /):
    least = next(iter(members))
    set__remove(members, least)
    return least


def set__clear(members, /):
    while members:
        set__pop(members)


def set__update(members, more, /):
    for member in more:
        set__add(members, member)


def set__difference_update(members, others, /):
    for member in others:
        set__discard(members, member)


def set__intersection_update(members, others, /):
    set__difference_update(members, frozenset(members) - frozenset(others))


def set__symmetric_difference_update(members, others, /):
    for member in frozenset(others):
        if member in members:
            set__remove(members, member)
        else:
            set__add(members, member)
