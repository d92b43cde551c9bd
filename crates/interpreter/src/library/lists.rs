//! The methods of lists, and those that all sequences share.

use super::{Args, Builtin, def, mutator, sorting};
use crate::object::same;
use crate::vm::numbers::{index, integer};
use crate::vm::{clamp, position};
use crate::{List, Object, Result, Vm};

pub static METHODS: &[Builtin] = &[
    mutator("list.append", 2..=2, |_, a| {
        a.list()?.borrow_mut().push(a[1].copy());
        Ok(Object::None)
    }),
    mutator("list.pop", 1..=2, |_, a| {
        let length = a.list()?.borrow().len();
        if length == 0 {
            fail!(IndexError, "pop from empty list");
        }
        let place = a.get(1).map_or(Ok(length - 1), |place| position(&a[0], place, length))?;
        Ok(a.list()?.borrow_mut().remove(place))
    }),
    mutator("list.extend", 2..=2, |vm, a| vm.extend(a.list()?, &a[1]).map(Object::from)),
    mutator("list.insert", 3..=3, |_, a| {
        let place = place_to_insert(a)?;
        a.list()?.borrow_mut().insert(place, a[2].clone());
        Ok(Object::None)
    }),
    mutator("list.remove", 2..=2, remove),
    mutator("list.sort", 1..=1, |vm, a| {
        // As in CPython, the list is empty while a key function runs.
        let items = std::mem::take(&mut *a.list()?.borrow_mut());
        let items = sorting::sorted(vm, items, a)?;
        if !std::mem::replace(&mut *a.list()?.borrow_mut(), items).is_empty() {
            fail!(ValueError, "list modified during sort");
        }
        Ok(Object::None)
    })
    .keywords(&["key", "reverse"]),
    mutator("list.reverse", 1..=1, |_, a| {
        a.list()?.borrow_mut().reverse();
        Ok(Object::None)
    }),
    def("list.copy", 1..=1, |vm, a| a.list().and_then(|_| vm.collect(&a[0])).map(Object::list)),
    mutator("list.clear", 1..=1, |_, a| {
        a.list()?.borrow_mut().clear();
        Ok(Object::None)
    }),
];

pub static SEARCHES: &[Builtin] = &[
    def("sequence.count", 2..=2, count),
    def("sequence.index", 2..=4, |vm, a| place_of(vm, a).map(Object::from)),
];

impl<'a> Args<'a> {
    pub(super) fn list(&self) -> Result<&'a List> {
        if let Object::List(list) = &self.positional[0] { Ok(list) } else { Err(self.not_a("list")) }
    }
}

/// Where `sequence.insert(place, item)` puts the item.
pub fn place_to_insert(a: Args) -> Result<usize> {
    let length = a[0].size().unwrap_or(0);
    index(&a[1])?;
    Ok(clamp(a.get(1), length, 0)?.min(length))
}

/// `sequence.count(item)`.
pub fn count(vm: &mut Vm, a: Args) -> Result<Object> {
    let mut count = 0;
    vm.each(&a[0], |_, item| same(&item, &a[1]).map(|same| count += i64::from(same)))?;
    Ok(count.into())
}

/// `sequence.remove(item)`.
pub fn remove(vm: &mut Vm, a: Args) -> Result<Object> {
    let place = place_of(vm, a)?;
    vm.delete_item(&a[0], &place.into()).map(Object::from)
}

/// `sequence.index(item, start, stop)`.
pub fn place_of(vm: &mut Vm, a: Args) -> Result<usize> {
    a[2..].iter().try_for_each(|bound| integer(bound).map(drop))?;
    let length = a[0].size().unwrap_or(usize::MAX);
    let (places, mut seen) = (clamp(a.get(2), length, 0)?..clamp(a.get(3), length, length)?, 0);
    let found = vm.find(&a[0], |_, item| {
        seen += 1;
        Ok(places.contains(&(seen - 1)) && same(&item, &a[1])?)
    })?;
    if found {
        Ok(seen - 1)
    } else {
        fail!(ValueError, "{} is not in the {}", vm.repr(&a[1])?, a[0].type_name())
    }
}
