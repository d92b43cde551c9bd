//! Sorting, and the modules `bisect` and `heapq`.

use super::{Args, Builtin, MANY, def, natural};
use crate::vm::numbers::index;
use crate::{Iter, List, Object, Result, Vm};

/// Fewer items than this are sorted by CPython's very steps, so that a partial order, such as that of
/// sets, gives its result.
const SHORT: usize = 64;
/// The most integers that are sorted without a look at the limits.
const AT_ONCE: usize = 1 << 24;

const BISECT_KEYWORDS: &[&str] = &["lo", "hi", "key"];

pub static BISECT: &[Builtin] = &[
    def("bisect.bisect_left", 2..=4, |vm, a| bisect(vm, a, &a[1], false)).keywords(BISECT_KEYWORDS),
    def("bisect.bisect_right", 2..=4, |vm, a| bisect(vm, a, &a[1], true)).keywords(BISECT_KEYWORDS),
    def("bisect.bisect", 2..=4, |vm, a| bisect(vm, a, &a[1], true)).keywords(BISECT_KEYWORDS),
    def("bisect.insort_left", 2..=4, |vm, a| insort(vm, a, false)).keywords(BISECT_KEYWORDS),
    def("bisect.insort_right", 2..=4, |vm, a| insort(vm, a, true)).keywords(BISECT_KEYWORDS),
    def("bisect.insort", 2..=4, |vm, a| insort(vm, a, true)).keywords(BISECT_KEYWORDS),
];

pub static HEAPQ: &[Builtin] = &[
    def("heapq.heappush", 2..=2, |vm, a| {
        on_heap(a.list()?, |heap| {
            heap.push(a[1].clone());
            let last = heap.len() - 1;
            rise(vm, heap, 0, last).map(Object::from)
        })
    }),
    def("heapq.heappop", 1..=1, |vm, a| {
        on_heap(a.list()?, |heap| match heap.pop() {
            Some(last) if heap.is_empty() => Ok(last),
            last => replace_least(vm, heap, last.unwrap_or_default()),
        })
    }),
    def("heapq.heapreplace", 2..=2, |vm, a| on_heap(a.list()?, |heap| replace_least(vm, heap, a[1].clone()))),
    def("heapq.heappushpop", 2..=2, |vm, a| {
        on_heap(a.list()?, |heap| {
            if !heap.is_empty() && vm.less(&heap[0], &a[1])? {
                replace_least(vm, heap, a[1].clone())
            } else {
                Ok(a[1].clone())
            }
        })
    }),
    def("heapq.heapify", 1..=1, |vm, a| {
        on_heap(a.list()?, |heap| {
            (0..heap.len() / 2).rev().try_for_each(|top| sink(vm, heap, top)).map(Object::from)
        })
    }),
    def("heapq.nsmallest", 2..=3, |vm, a| first_few(vm, a, false)).keywords(&["key"]),
    def("heapq.nlargest", 2..=3, |vm, a| first_few(vm, a, true)).keywords(&["key"]),
    def("heapq.merge", 0..=MANY, merge).keywords(&["key", "reverse"]),
];

/// Sorts `items` as the keywords `key` and `reverse` among `options` say.
pub fn sorted(vm: &mut Vm, items: Vec<Object>, options: Args) -> Result<Vec<Object>> {
    sort(vm, items, options.optional(MANY, "key"), options.int_or(MANY, "reverse", 0)? != 0)
}

fn sort(vm: &mut Vm, mut items: Vec<Object>, key: Option<&Object>, reverse: bool) -> Result<Vec<Object>> {
    let Some(key) = key else {
        sort_by_key(vm, &mut items, |item| item, reverse)?;
        return Ok(items);
    };
    vm.reserve(2 * items.len())?;
    let mut ranked =
        items.into_iter().map(|item| Ok((vm.apply(key, &item)?, item))).collect::<Result<Vec<_>>>()?;
    sort_by_key(vm, &mut ranked, |(rank, _)| rank, reverse)?;
    Ok(ranked.into_iter().map(|(_, item)| item).collect())
}

/// A stable sort, whose comparisons may fail or contradict each other, which Rust's own does not allow.
pub fn sort_by_key<T: Default>(
    vm: &mut Vm,
    items: &mut [T],
    key: impl Fn(&T) -> &Object,
    reverse: bool,
) -> Result<()> {
    vm.reserve_bytes(size_of_val(items))?;
    if reverse {
        items.reverse();
    }
    if items.len() <= AT_ONCE && items.iter().all(|item| matches!(key(item), Object::Int(_))) {
        items.sort_by_key(|item| if let Object::Int(n) = key(item) { *n } else { 0 });
    } else {
        merge_sort(items, &mut |a, b| vm.tick().and_then(|()| vm.less(key(a), key(b))))?;
    }
    if reverse {
        items.reverse();
    }
    Ok(())
}

fn merge_sort<T: Default>(items: &mut [T], less: &mut impl FnMut(&T, &T) -> Result<bool>) -> Result<()> {
    if items.len() < SHORT {
        return insertion_sort(items, less);
    }
    let middle = items.len() / 2;
    merge_sort(&mut items[..middle], less)?;
    merge_sort(&mut items[middle..], less)?;
    let first: Vec<T> = items[..middle].iter_mut().map(std::mem::take).collect();
    let (mut to, mut second) = (0, middle);
    for item in first {
        while second < items.len() && less(&items[second], &item)? {
            items.swap(to, second);
            (to, second) = (to + 1, second + 1);
        }
        items[to] = item;
        to += 1;
    }
    Ok(())
}

/// Takes the run that the items start with, and puts each later one in its place by bisection.
fn insertion_sort<T>(items: &mut [T], less: &mut impl FnMut(&T, &T) -> Result<bool>) -> Result<()> {
    let [first, second, ..] = items else { return Ok(()) };
    let (falling, mut run) = (less(second, first)?, 2);
    while run < items.len() && less(&items[run], &items[run - 1])? == falling {
        run += 1;
    }
    if falling {
        items[..run].reverse();
    }
    for next in run..items.len() {
        let place = first_place(0, next, |place| less(&items[next], &items[place]))?;
        items[place..=next].rotate_right(1);
    }
    Ok(())
}

/// The first place from `low` up to `high` that passes a test which all later places pass too.
fn first_place(
    mut low: usize,
    mut high: usize,
    mut passes: impl FnMut(usize) -> Result<bool>,
) -> Result<usize> {
    while low < high {
        let middle = low.midpoint(high);
        if passes(middle)? { high = middle } else { low = middle + 1 }
    }
    Ok(low)
}

/// `key(item)`, or with no key the item itself.
#[inline]
pub fn rank(vm: &mut Vm, key: Option<&Object>, item: &Object) -> Result<Object> {
    key.map_or_else(|| Ok(item.copy()), |key| vm.apply(key, item))
}

fn bisect(vm: &mut Vm, a: Args, sought: &Object, after_equals: bool) -> Result<Object> {
    let low = a.given(2, "lo").map_or(Ok(0), |low| natural(low, "lo"))?;
    let high = match a.optional(3, "hi").map(index).transpose()? {
        None | Some(-1) => index(&super::builtins::length(&a[0])?)?,
        Some(high) => high.max(0),
    };
    let place = first_place(low, high as usize, |place| {
        let item = vm.item(&a[0], &place.into())?;
        let item = rank(vm, a.optional(MANY, "key"), &item)?;
        Ok(if after_equals { vm.less(sought, &item)? } else { !vm.less(&item, sought)? })
    });
    place.map(Object::from)
}

fn insort(vm: &mut Vm, a: Args, after_equals: bool) -> Result<Object> {
    let sought = rank(vm, a.optional(MANY, "key"), &a[1])?;
    let place = bisect(vm, a, &sought, after_equals)?;
    vm.call_method(&a[0], "insert", &[place, a[1].clone()], &[])
}

/// Lends out a list's items. They leave the list meanwhile, since a comparison can run the program.
fn on_heap(list: &List, change: impl FnOnce(&mut Vec<Object>) -> Result<Object>) -> Result<Object> {
    let mut heap = std::mem::take(&mut *list.borrow_mut());
    let result = change(&mut heap);
    *list.borrow_mut() = heap;
    result
}

fn rise(vm: &mut Vm, heap: &mut [Object], top: usize, mut place: usize) -> Result<()> {
    while place > top && vm.less(&heap[place], &heap[(place - 1) / 2])? {
        heap.swap(place, (place - 1) / 2);
        place = (place - 1) / 2;
    }
    Ok(())
}

/// Moves the item at `top` down to a leaf and back up, which leaves the list in CPython's order.
fn sink(vm: &mut Vm, heap: &mut [Object], top: usize) -> Result<()> {
    vm.tick()?;
    let mut place = top;
    while let left = 2 * place + 1
        && left < heap.len()
    {
        let child = left + usize::from(left + 1 < heap.len() && !vm.less(&heap[left], &heap[left + 1])?);
        heap.swap(place, child);
        place = child;
    }
    rise(vm, heap, top, place)
}

fn replace_least(vm: &mut Vm, heap: &mut [Object], item: Object) -> Result<Object> {
    let least =
        std::mem::replace(heap.first_mut().ok_or_else(|| error!(IndexError, "the heap is empty"))?, item);
    sink(vm, heap, 0)?;
    Ok(least)
}

fn first_few(vm: &mut Vm, a: Args, largest: bool) -> Result<Object> {
    let (count, items) = (index(&a[0])?.max(0) as usize, vm.collect(&a[1])?);
    Ok(Object::list(sort(vm, items, a.optional(2, "key"), largest)?.into_iter().take(count)))
}

fn merge(vm: &mut Vm, a: Args) -> Result<Object> {
    let (key, reverse) = (a.optional(MANY, "key").cloned(), a.keyword("reverse").is_some_and(Object::truth));
    // Each source, with its next item and that item's rank once they have been read.
    let mut sources: Vec<_> =
        super::itertools::cursors(vm, &a)?.into_iter().map(|source| (source, None)).collect();
    Ok(Iter::native("generator", move |vm| {
        let mut best: Option<&mut Option<(Object, Object)>> = None;
        for (source, head) in &mut sources {
            if head.is_none()
                && let Some(item) = source.next(vm)?
            {
                *head = Some((rank(vm, key.as_ref(), &item)?, item));
            }
            let ahead = match (&*head, &best) {
                (Some((new, _)), Some(Some((old, _)))) => {
                    if reverse {
                        vm.less(old, new)?
                    } else {
                        vm.less(new, old)?
                    }
                }
                (new, _) => new.is_some(),
            };
            if ahead {
                best = Some(head);
            }
        }
        Ok(best.and_then(Option::take).map(|(_, item)| item))
    }))
}
