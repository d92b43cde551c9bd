//! Dictionaries.

use std::rc::Rc;

use super::sets::ENTRY_SIZE;
use super::{ANY_KEYWORD, Args, Builtin, def, mutator};
use crate::{Dict, DictKind, Keyword, Object, Other, Result, Table, Vm};

pub static METHODS: &[Builtin] = &[
    def("dict.get", 2..=3, |_, a| {
        Ok(a.dict()?.borrow().get(&a[1])?.or(a.get(2)).cloned().unwrap_or_default())
    }),
    def("dict.keys", 1..=1, |_, a| Ok(Other::Keys(a.dict()?.clone()).into())),
    def("dict.values", 1..=1, |_, a| Ok(Other::Values(a.dict()?.clone()).into())),
    def("dict.items", 1..=1, |_, a| Ok(Other::Items(a.dict()?.clone()).into())),
    mutator("dict.setdefault", 2..=3, |_, a| {
        if let Some(value) = a.dict()?.borrow().get(&a[1])? {
            return Ok(value.clone());
        }
        let value = a.get(2).cloned().unwrap_or_default();
        a.dict()?.borrow_mut().insert(a[1].clone(), value.clone())?;
        Ok(value)
    }),
    mutator("dict.pop", 2..=3, |vm, a| {
        let removed = a.dict()?.borrow_mut().remove(&a[1])?;
        removed.or_else(|| a.get(2).cloned()).ok_or_else(|| vm.no_key(&a[1]))
    }),
    mutator("dict.popitem", 1..=1, |_, a| {
        let (key, value) =
            a.dict()?.borrow_mut().pop().ok_or_else(|| error!(KeyError, "popitem(): dictionary is empty"))?;
        Ok(Object::tuple([key, value]))
    }),
    mutator("dict.update", 1..=2, |vm, a| fill(vm, a.dict()?, a.get(1), a.keywords).map(Object::from))
        .keywords(ANY_KEYWORD),
    def("dict.copy", 1..=1, |vm, a| new(vm, a.dict()?.kind.clone(), a.first(), &[])),
    mutator("dict.clear", 1..=1, |_, a| {
        a.dict()?.borrow_mut().clear();
        Ok(Object::None)
    }),
];

pub static FROM_KEYS: Builtin = def("dict.fromkeys", 1..=2, |vm, a| {
    let mut entries = Table::default();
    vm.each(&a[0], |_, key| entries.insert(key, a.get(1).cloned().unwrap_or_default()))?;
    Ok(Object::dict(DictKind::Plain, entries))
});

impl Vm {
    /// `dict(entries)`.
    pub fn dict(&mut self, entries: &Object) -> Result<Object> {
        new(self, DictKind::Plain, Some(entries), &[])
    }
}

impl<'a> Args<'a> {
    pub(super) fn dict(&self) -> Result<&'a Rc<Dict>> {
        if let Object::Dict(dict) = &self.positional[0] { Ok(dict) } else { Err(self.not_a("dict")) }
    }
}

/// `dict(entries, **keywords)`.
pub fn new(vm: &mut Vm, kind: DictKind, entries: Option<&Object>, keywords: &[Keyword]) -> Result<Object> {
    let dict = Rc::new(Dict::new(kind, Table::default()));
    fill(vm, &dict, entries, keywords)?;
    Ok(Object::Dict(dict))
}

fn fill(vm: &mut Vm, dict: &Dict, entries: Option<&Object>, keywords: &[Keyword]) -> Result<()> {
    entries.map_or(Ok(()), |entries| update(vm, dict, entries))?;
    keywords.iter().try_for_each(|(name, value)| dict.borrow_mut().insert(Object::str(name), value.clone()))
}

/// `dict.update(entries)`, from a dictionary or from pairs.
pub fn update(vm: &mut Vm, dict: &Dict, entries: &Object) -> Result<()> {
    match entries {
        Object::Dict(other) if std::ptr::eq(dict, &**other) => Ok(()),
        Object::Dict(other) => {
            vm.reserve(ENTRY_SIZE * other.borrow().len()).map(|()| dict.borrow_mut().merge(&other.borrow()))
        }
        _ => vm.each(entries, |vm, pair| {
            let pair = vm.unpack(&pair, 2, None)?;
            dict.borrow_mut().insert(pair[0].clone(), pair[1].clone())
        }),
    }
}

/// `a | b`.
pub fn union(vm: &mut Vm, a: &Dict, b: &Dict) -> Result<Object> {
    vm.reserve(ENTRY_SIZE * (a.borrow().len() + b.borrow().len()))?;
    let mut entries = a.borrow().clone();
    entries.merge(&b.borrow());
    let with_default = [&a.kind, &b.kind].into_iter().find(|kind| matches!(kind, DictKind::Default(_)));
    Ok(Object::dict(with_default.cloned().unwrap_or(DictKind::Plain), entries))
}
