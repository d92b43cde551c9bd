//! From a position back to objects: records get their classes, and tuples become lists where that is wanted.

use std::rc::Rc;

use grundy_core::{Record, Value};

use super::Vm;
use crate::{Class, Instance, Mutability, Object};

impl Vm {
    /// The object for `value`, whose containers are mutable at the levels that `mutability` names.
    pub fn thaw(&self, value: &Value, mutability: Mutability) -> Object {
        let Some(items) = value.items().filter(|_| mutability.is_any() || !self.records.is_empty()) else {
            return value.into();
        };
        let thaw = |item| self.thaw(item, mutability.within());
        if let Some(Record { tag, fields }) = value.as_record() {
            match self.records.get(tag) {
                Some(Object::Class(class)) => {
                    return Instance::record(class, fields.iter().map(thaw).collect());
                }
                Some(member) => return member.clone(),
                None => {}
            }
        }
        let members = || items.iter().map(|item| self.thaw(item, Mutability::NONE));
        match value {
            Value::Tuple(_) if mutability.has_list() => Ok(Object::list(items.iter().map(thaw))),
            Value::Tuple(_) => Ok(Object::tuple(items.iter().map(thaw))),
            _ if mutability.has_set() => Object::set(members()),
            _ => Object::frozenset(members()),
        }
        .unwrap_or_else(|_| value.into())
    }

    /// The class or the member of an enum that has this tag.
    pub fn tagged(&self, tag: &str) -> Option<&Object> {
        self.records.get(tag)
    }

    /// Whether the program has anything that can be a record in a position.
    pub fn has_records(&self) -> bool {
        !self.records.is_empty()
    }

    /// The classes whose instances can be positions.
    pub fn record_classes(&self) -> impl Iterator<Item = &Rc<Class>> {
        self.records
            .values()
            .filter_map(|tagged| if let Object::Class(class) = tagged { Some(class) } else { None })
    }

    /// Whether a position may hold the member of an enum.
    pub fn has_enums(&self) -> bool {
        self.records.values().any(|tagged| !matches!(tagged, Object::Class(_)))
    }

    /// Lets `tagged` be part of positions, and gives its tag. Every copy of the file must know what a tag stands
    /// for, so only the module's body can define one.
    pub(crate) fn register<'n>(
        &mut self,
        name: &'n str,
        fields: impl IntoIterator<Item = &'n str>,
        tagged: Object,
    ) -> Option<Value> {
        let tag = Record::tag(name, fields);
        if self.is_loaded || self.records.contains_key(&*tag) {
            return None;
        }
        self.records.insert(tag.as_str().into(), tagged);
        Some(tag.as_str().into())
    }
}
