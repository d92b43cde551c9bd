# ruff: noqa: F821
"""The functions of the standard modules, for the compiler to inline. This goes on from `prelude.py`."""


def functools_reduce(function, items, initial=_absent, /):
    if initial is _absent and _is_fixed(items):
        return functools_reduce(function, (items[i] for i in range(1, len(items))), items[0])
    if initial is _absent:
        begun = False
        total = _never
        for item in items:
            total = function(total, item) if begun else item
            begun = True
        assert begun
        return total
    for item in items:
        initial = function(initial, item)
    return initial


def math_gcd(*numbers):
    a = 0
    for number in numbers:
        _need(_is_int(number))
        a = _gcd(a, abs(number))
    return a


def math_lcm(*numbers):
    a = 1
    for b in numbers:
        common = math_gcd(a, b)
        a = a // common * abs(b) if common else 0
    return a


def math_comb(n, k, /):
    _need(_is_int(n) and _is_int(k))
    assert n >= 0 and k >= 0
    ways = int(k <= n)
    for i in range(min(+k, n - k)):
        ways = ways * (n - i) // (i + 1)
    return ways


def math_perm(n, k, /):
    _need(_is_int(n) and _is_int(k))
    assert n >= 0 and k >= 0
    return math_prod(range(n - k + 1, n + 1)) if k <= n else 0


def math_factorial(n, /):
    _need(_is_int(n))
    assert n >= 0
    return math_prod(range(2, n + 1))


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


def operator_sub(a, b, /):
    return a - b


def operator_floordiv(a, b, /):
    return a // b


def operator_mod(a, b, /):
    return a % b


def operator_eq(a, b, /):
    return a == b


def operator_ne(a, b, /):
    return a != b


def operator_lt(a, b, /):
    return a < b


def operator_le(a, b, /):
    return a <= b


def operator_gt(a, b, /):
    return a > b


def operator_ge(a, b, /):
    return a >= b


def operator_neg(a, /):
    return -a


def itemgetter(places, items):
    _need(_is_known(len(places)))
    return items[places[0]] if len(places) == 1 else tuple([items[place] for place in places])


def copy_copy(items, /):
    _need(_is_list(items))
    return list(items)


def _copy_rows(rows):
    return _like(rows, (list(row) for row in rows))


def heapq_nsmallest(n, iterable, key=None):
    _need(_is_int(n))
    return sorted(iterable, key=key)[: max(+n, 0)]


def heapq_nlargest(n, iterable, key=None):
    _need(_is_int(n))
    return sorted(iterable, key=key, reverse=True)[: max(+n, 0)]


def bisect_bisect_left(a, x, lo=0, hi=None, *, key=None):
    return _first_where(a, lo, hi, lambda item: not (item if key is None else key(item)) < x)


def bisect_bisect_right(a, x, lo=0, hi=None, *, key=None):
    return _first_where(a, lo, hi, lambda item: x < (item if key is None else key(item)))


def bisect_bisect(a, x, lo=0, hi=None, *, key=None):
    return bisect_bisect_right(a, x, lo, hi, key=key)


def bisect_insort_left(a, x, /):
    _need(_is_list(a))
    _insert(a, bisect_bisect_left(a, x), x)


def bisect_insort_right(a, x, /):
    _need(_is_list(a))
    _insert(a, bisect_bisect_right(a, x), x)


def bisect_insort(a, x, /):
    bisect_insort_right(a, x)


def _first_where(row, low, high, holds):
    _need(_is_indexed(row) and _is_int(low) and (high is None or _is_int(high)))
    low, high = +low, len(row) if high is None else +high
    assert low >= 0 and high >= 0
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


def itertools_dropwhile(holds, items, /):
    has_begun = False
    for item in items:
        if has_begun or not holds(item):
            has_begun = True
            yield item


def itertools_filterfalse(holds, items, /):
    return (item for item in items if not (item if holds is None else holds(item)))


def itertools_starmap(function, rows, /):
    return (function(*row) for row in rows)


def itertools_compress(data, selectors):
    return (item for item, is_kept in zip(data, selectors) if is_kept)


def itertools_cycle(items, /):
    _need(_is_fixed(items))
    while items:
        yield from items


def itertools_islice(items, first, stop=_absent, step=1, /):
    start, stop = (0, first) if stop is _absent else (first, stop)
    _need(_is_int(start) and _is_int(step) and (stop is None or _is_int(stop)))
    assert start >= 0 and step > 0 and (stop is None or stop >= 0)
    return _picked(items, start, stop, step)


def _picked(items, start, stop, step):
    # No item may be drawn past the last that is passed over or given.
    drawn = None if stop is None else max(+start, +stop)
    if drawn != 0:
        for i, item in enumerate(items):
            if i >= start and (i - start) % step == 0:
                yield item
            if i + 1 == drawn:
                return


def itertools_zip_longest(*columns, fillvalue=None):
    are_fixed = [_is_fixed(column) for column in columns]
    _need(_is_known(len(columns)) and all(are_fixed))
    for i in range(max([len(column) for column in columns], default=0)):
        yield tuple([column[i] if i < len(column) else fillvalue for column in columns])


def itertools_groupby(iterable, key=None):
    _need(_is_fixed(iterable))
    items = iterable
    keys = items if key is None else tuple([key(item) for item in items])
    start = 0
    while start < len(items):
        stop = start + 1
        while stop < len(items) and keys[stop] == keys[start]:
            stop += 1
        yield keys[start], iter(items[start:stop])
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
    _need(r is None or _is_int(r))
    pool = _fixed(iterable)
    r = len(pool) if r is None else +r
    assert r >= 0
    if _is_known(r) and r == 2:
        return ((a, b) for i, a in enumerate(pool) for j, b in enumerate(pool) if i != j)
    return _arrangements(pool, r)


def _arrangements(pool, r):
    n = len(pool)
    at, i = list(range(n)), 0 if r <= n else -1
    while i >= 0:
        yield tuple([pool[at[j]] for j in range(r)])
        # With the unused places falling, the next order of them all is the next of the first r.
        _reverse_from(at, r)
        i = n - 2
        while i >= 0 and at[i] > at[i + 1]:
            i -= 1
        if i >= 0:
            j = n - 1
            while at[j] < at[i]:
                j -= 1
            at[i], at[j] = at[j], at[i]
            _reverse_from(at, i + 1)


def _reverse_from(row, first):
    for k in range((len(row) - first) // 2):
        row[first + k], row[-1 - k] = row[-1 - k], row[first + k]
