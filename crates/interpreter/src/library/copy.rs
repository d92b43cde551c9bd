//! The module `copy`.

use foldhash::HashMap;

use super::collections::entries;
use super::{Builtin, def};
use crate::{Object, Result, Vm};

pub static FUNCTIONS: &[Builtin] = &[
    def("copy.copy", 1..=1, |vm, a| shallow_copy(vm, &a[0])),
    def("copy.deepcopy", 1..=1, |vm, a| deep_copy(vm, &a[0], &mut HashMap::default())),
];

fn shallow_copy(vm: &mut Vm, original: &Object) -> Result<Object> {
    match original {
        Object::List(_) | Object::Set(_) | Object::Dict(_) | Object::Deque(_) => {
            vm.call_method(original, "copy", &[], &[])
        }
        _ if matches!(original, Object::Iterator(_))
            || original.as_other().and(original.size()).is_some() =>
        {
            fail!(TypeError, "a {} cannot be copied", original.type_name())
        }
        _ => Ok(original.clone()),
    }
}

/// `copies` holds the copy of each container met so far, so that what was shared stays shared.
fn deep_copy(vm: &mut Vm, original: &Object, copies: &mut HashMap<*const (), Object>) -> Result<Object> {
    let address = crate::object::address(original);
    if let Some(copy) = copies.get(&address) {
        return Ok(copy.clone());
    }
    let mut copy = shallow_copy(vm, original)?;
    if original.size().is_none() || address.is_null() {
        return Ok(copy);
    }
    copies.insert(address, copy.clone());
    let mut inner = |vm: &mut Vm, item: &Object| vm.nested(|vm| deep_copy(vm, item, copies));
    match original {
        Object::Tuple(items) => {
            copy = Object::tuple(items.iter().map(|item| inner(vm, item)).collect::<Result<Vec<_>>>()?)
        }
        Object::List(_) | Object::Deque(_) | Object::Dict(_) => {
            let slots = match original {
                Object::Dict(dict) => entries(dict),
                _ => (0usize..).map(Object::from).zip(vm.collect(original)?).collect(),
            };
            for (place, item) in slots {
                let item = inner(vm, &item)?;
                vm.set_item(&copy, &place, item)?;
            }
        }
        _ => {}
    }
    copies.insert(address, copy.clone());
    Ok(copy)
}
