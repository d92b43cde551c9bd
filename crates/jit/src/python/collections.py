# ruff: noqa: F821
"""Dictionaries, deques and heaps, for the compiler to inline. This goes on from `prelude.py`, and may also use:

    _new_dict, _new_counter, _new_deque, _new_default(factory), _new_like(model)
    _lists(container)        the lists that it is made of
    _keys, _values, _pairs   a view of a dictionary
    _is_dict, _is_counter    tests, decided when compiling
    _is_searched(entries)    whether it has no hash table
    _is_member(key)          whether it is one of an enum
    _is_key(key)             whether `_hash` can take it
    _default(entries)        a new value for a missing key, or an error
    _mixed(hash, n)          a natural number that depends on both

A dictionary has its keys and its values in the order of their insertion, a hash table of their indices plus one,
and a count of removals. One with a few constant keys, which never changes, has no table. A method
whose name begins with an underscore is a piece of syntax.
"""

# The hash table


def _hash(key):
    if _is_int(key):
        return _mixed(0, key)
    hashed = len(key)
    for item in key:
        hashed = _mixed(hashed, ord(item) if _is_str(key) else _hash(item))
    return hashed


def _slot_of(entries, key):
    keys, _, slots, _ = _lists(entries)
    if _is_searched(entries):
        # A change has it made again, with a table.
        _append(slots, 0)
    _need(_is_key(key))
    at = _hash(key) & len(slots) - 1
    while slots[at] and keys[slots[at] - 1] != key:
        at = at + 1 & len(slots) - 1
    return at


def _index_among(keys, key):
    _need(_is_key(key) or _is_member(key))
    found = -1
    for i, known in enumerate(keys):
        found = i if known == key else found
    return found


def _index_of(entries, key):
    if _is_searched(entries):
        return _index_among(tuple(_lists(entries)[0]), key)
    return _lists(entries)[2][_slot_of(entries, key)] - 1


def _rehash(entries):
    keys, _, slots, _ = _lists(entries)
    for at in range(len(slots)):
        slots[at] = 0
    for i in range(len(keys)):
        slots[_slot_of(entries, keys[i])] = i + 1


def _add_entry(entries, at, key, value):
    keys, values, slots, _ = _lists(entries)
    _append(keys, key)
    _append(values, value)
    slots[at] = len(keys)
    if 2 * len(keys) > len(slots):
        _make_table(entries)


def _make_table(entries):
    keys, _, slots, _ = _lists(entries)
    while 2 * len(keys) > len(slots) or len(slots) & len(slots) - 1:
        _append(slots, 0)
    _rehash(entries)


def _filled(entries, pairs):
    # The keys are known to differ, and there are none yet.
    keys, values, _, _ = _lists(entries)
    for key, value in pairs:
        _append(keys, key)
        _append(values, value)
    _make_table(entries)
    return entries


def _remove_entry(entries, i):
    keys, values, _, removals = _lists(entries)
    _remove(keys, i, 1)
    _remove(values, i, 1)
    removals[0] += 1
    _rehash(entries)


def _indices(entries):
    keys, _, _, removals = _lists(entries)
    length, removed = len(keys), removals[0]
    for i in range(length):
        yield i
        assert len(keys) == length and removals[0] == removed


# Dictionaries


def dict(entries=(), /):
    made = _new_dict()
    dict__update(made, entries)
    return made


def dict_fromkeys(keys, value=None, /):
    return dict((key, value) for key in keys)  # noqa: C402


def collections_defaultdict(factory, /):
    return _new_default(factory)


def dict___has(entries, key):
    return _index_of(entries, key) >= 0


def dict___item(entries, key):
    _, values, slots, _ = _lists(entries)
    if _is_searched(entries):
        i = _index_of(entries, key)
        return values[i] if i >= 0 else 0 if _is_counter(entries) else _default(entries)
    at = _slot_of(entries, key)
    if slots[at]:
        return values[slots[at] - 1]
    if _is_counter(entries):
        return 0
    value = _default(entries)
    _add_entry(entries, at, key, value)
    return value


def dict___set_item(entries, key, value):
    _, values, slots, _ = _lists(entries)
    at = _slot_of(entries, key)
    if slots[at]:
        values[slots[at] - 1] = value
    else:
        _add_entry(entries, at, key, value)


def dict___delete_item(entries, key):
    i = _index_of(entries, key)
    if i >= 0:
        _remove_entry(entries, i)
    else:
        assert _is_counter(entries)


def dict___each(entries):
    return (_lists(entries)[0][i] for i in _indices(entries))


def dict__get(entries, key, default=None, /):
    i = _index_of(entries, key)
    return _lists(entries)[1][i] if i >= 0 else default


def dict__setdefault(entries, key, default=None, /):
    _, values, slots, _ = _lists(entries)
    at = _slot_of(entries, key)
    if slots[at]:
        return values[slots[at] - 1]
    _add_entry(entries, at, key, default)
    return default


def dict__pop(entries, key, default=_absent, /):
    i = _index_of(entries, key)
    if i < 0:
        if default is _absent:
            raise KeyError
        return default
    value = _lists(entries)[1][i]
    _remove_entry(entries, i)
    return value


def dict__update(entries, more, /):
    for key, value in _pairs(more) if _is_dict(more) else more:
        entries[key] = value


def _spread(entries, more):
    _need(_is_dict(more))
    dict__update(entries, more)


def _merged(entries, more):
    made = dict__copy(entries)
    dict__update(made, more)
    return made


def dict__copy(entries, /):
    return _filled(_new_like(entries), _pairs(entries))


def dict___equals(entries, others):
    _need(_is_dict(others))
    if _is_counter(entries) and _is_counter(others):
        return Counter___is_within(entries, others) and Counter___is_within(others, entries)
    pairs = _pairs(entries)
    return len(entries) == len(others) and all(key in others and others[key] == value for key, value in pairs)


def dict__keys(entries, /):
    return _keys(entries)


def dict__values(entries, /):
    return _values(entries)


def dict__items(entries, /):
    return _pairs(entries)


def keys___has(entries, key):
    return dict___has(entries, key)


def keys___each(entries):
    return dict___each(entries)


def values___has(entries, value):
    return value in _lists(entries)[1]


def values___each(entries):
    return (_lists(entries)[1][i] for i in _indices(entries))


def items___each(entries):
    keys, values, _, _ = _lists(entries)
    return ((keys[i], values[i]) for i in _indices(entries))


# Counters


def collections_Counter(counted=(), /):
    made = _new_counter()
    _count(made, counted, 1)
    return made


def _count(counts, counted, sign):
    _, values, slots, _ = _lists(counts)
    for key, count in _pairs(counted) if _is_dict(counted) else ((key, 1) for key in counted):
        _need(_is_int(count) and not _is_bool(count))
        at = _slot_of(counts, key)
        if slots[at]:
            values[slots[at] - 1] += sign * count
        else:
            _add_entry(counts, at, key, sign * count)


def Counter__update(counts, counted, /):
    _count(counts, counted, 1)


def Counter__subtract(counts, counted, /):
    _count(counts, counted, -1)


def Counter__total(counts, /):
    return sum(_values(counts))


def Counter__elements(counts, /):
    return (key for key, count in tuple(_pairs(counts)) for _ in range(count))


def Counter__most_common(counts, n=None):
    _need(n is None or n >= 0)
    return sorted(_pairs(counts), key=lambda pair: pair[1], reverse=True)[:n]


def _positive(pairs):
    return _filled(_new_counter(), ((key, 0 + count) for key, count in pairs if count > 0))


def Counter___positive(counts):
    return _positive(_pairs(counts))


def _joined(counts, others, join):
    for key, count in _pairs(counts):
        yield key, join(count, others[key])
    for key, count in _pairs(others):
        if key not in counts:
            yield key, join(0, count)


def _combined(counts, others, join):
    _need(_is_counter(others))
    return _positive(_joined(counts, others, join))


def Counter___add(counts, others):
    return _combined(counts, others, operator_add)


def Counter___subtract(counts, others):
    return _combined(counts, others, operator_sub)


def Counter___and(counts, others):
    return _combined(counts, others, min)


def Counter___or(counts, others):
    return _combined(counts, others, max)


def Counter___is_within(counts, others):
    _need(_is_counter(others))
    for key, count in _pairs(counts):
        if count > others[key]:
            return False
    return all(counts[key] <= count for key, count in _pairs(others))


def _combine_in_place(counts, others, sign):
    _need(_is_counter(others))
    _count(counts, others, sign)
    for key in [key for key, count in _pairs(counts) if count <= 0]:
        dict___delete_item(counts, key)


def Counter___add_in_place(counts, others):
    _combine_in_place(counts, others, 1)


def Counter___subtract_in_place(counts, others):
    _combine_in_place(counts, others, -1)


# Deques


def collections_deque(items=(), /):
    made = _new_deque()
    deque__extend(made, items)
    return made


def deque___has(queue, item):
    return item in _lists(queue)[0]


def deque___item(queue, at):
    return _lists(queue)[0][at]


def deque___set_item(queue, at, item):
    _lists(queue)[0][at] = item


def deque___each(queue):
    items = _lists(queue)[0]
    length = len(items)
    for i in range(length):
        yield items[i]
        assert len(items) == length


def deque__append(queue, item, /):
    _append(_lists(queue)[0], item)


def deque__appendleft(queue, item, /):
    _insert(_lists(queue)[0], 0, item)


def deque__extend(queue, items, /):
    for item in items:
        deque__append(queue, item)


def deque__extendleft(queue, items, /):
    for item in items:
        deque__appendleft(queue, item)


def deque__remove(queue, item, /):
    list__remove(_lists(queue)[0], item)


def deque__clear(queue, /):
    list__clear(_lists(queue)[0])


def deque__count(queue, item, /):
    return tuple__count(_lists(queue)[0], item)


def deque__index(queue, item, /):
    return tuple__index(_lists(queue)[0], item)


def deque__pop(queue, /):
    return list__pop(_lists(queue)[0])


def deque__popleft(queue, /):
    return list__pop(_lists(queue)[0], 0)


def deque__rotate(queue, steps=1, /):
    _need(_is_int(steps))
    items = _lists(queue)[0]
    if items:
        cut = -steps % len(items)
        _refill(items, items[cut:] + items[:cut])


def deque__reverse(queue, /):
    list__reverse(_lists(queue)[0])


def deque__copy(queue, /):
    return collections_deque(queue)


# Heaps, whose items lie as CPython leaves them


def _rise(heap, top, at):
    while at > top and heap[at] < heap[(at - 1) // 2]:
        parent = (at - 1) // 2
        heap[at], heap[parent] = heap[parent], heap[at]
        at = parent


def _sink(heap, top):
    at = top
    while (child := 2 * at + 1) < len(heap):
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[at], heap[child] = heap[child], heap[at]
        at = child
    _rise(heap, top, at)


def heapq_heappush(heap, item, /):
    _need(_is_list(heap))
    _append(heap, item)
    _rise(heap, 0, len(heap) - 1)


def heapq_heappop(heap, /):
    _need(_is_list(heap))
    least = list__pop(heap)
    if heap:
        least, heap[0] = heap[0], least
        _sink(heap, 0)
    return least


def heapq_heapreplace(heap, item, /):
    _need(_is_list(heap))
    least, heap[0] = heap[0], item
    _sink(heap, 0)
    return least


def heapq_heappushpop(heap, item, /):
    _need(_is_list(heap))
    return heapq_heapreplace(heap, item) if heap and heap[0] < item else item


def heapq_heapify(heap, /):
    _need(_is_list(heap))
    for top in range(len(heap) // 2 - 1, -1, -1):
        _sink(heap, top)
