//! Classes and their instances.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use grundy_core::Value;

use super::{Object, Shared};
use crate::{Error, Result};

/// Values by their names, in the order of their first assignments. There are few, so a list is quickest.
type Namespace = Shared<Vec<(Rc<str>, Object)>>;

fn find(namespace: &Namespace, name: &str) -> Option<Object> {
    namespace.borrow().iter().find(|(own, _)| &**own == name).map(|(_, value)| value.clone())
}

fn assign(namespace: &Namespace, name: &str, value: Object) {
    let mut entries = namespace.borrow_mut();
    match entries.iter_mut().find(|(own, _)| &**own == name) {
        Some((_, old)) => *old = value,
        None => entries.push((name.into(), value)),
    }
}

/// A class of the program.
#[derive(Debug, Default)]
pub struct Class {
    /// Its name.
    pub name: &'static str,
    /// The classes in which a member is sought after this one, in that order.
    pub ancestors: Vec<Rc<Class>>,
    pub(crate) members: Namespace,
    /// The names that its body annotates.
    pub(crate) annotated: Vec<Rc<str>>,
    /// The built-in exception that it derives from.
    pub(crate) exception: Option<&'static str>,
    /// What its own `__eq__` compares.
    pub(crate) equality: Option<Equality>,
    /// If it is itself a named tuple or a dataclass.
    pub(crate) own_fields: OnceCell<Rc<Fields>>,
    /// If it is an enum, its distinct members.
    pub(crate) enumerated: OnceCell<Vec<Object>>,
    /// The first item of its instances as positions, if they can be that.
    pub(crate) tag: RefCell<Option<Value>>,
}

/// What an `__eq__` does. Sets and dictionaries cannot run the program, so they go by this.
#[derive(Debug)]
pub(crate) enum Equality {
    /// It compares these attributes, and does nothing else.
    Attributes(Vec<Rc<str>>),
    Unknown,
}

/// The fields of a named tuple or a dataclass, and what follows from them.
#[derive(Debug, Default)]
pub(crate) struct Fields {
    pub all: Vec<Field>,
    pub is_tuple: bool,
    pub is_frozen: bool,
    pub is_compared: bool,
    pub is_ordered: bool,
    pub is_hashed: bool,
}

/// One of them.
#[derive(Clone, Debug)]
pub struct Field {
    pub(crate) name: Rc<str>,
    pub(crate) default: Option<Object>,
    pub(crate) factory: Option<Object>,
    pub(crate) is_parameter: bool,
    pub(crate) is_compared: bool,
    pub(crate) is_shown: bool,
}

impl Class {
    /// This class and its ancestors.
    pub(crate) fn lineage(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.ancestors.iter().map(|ancestor| &**ancestor))
    }

    /// The member `name`, its own or inherited.
    pub fn member(&self, name: &str) -> Option<Object> {
        self.lineage().find_map(|class| find(&class.members, name))
    }

    /// The same, among the ancestors that come after `after`.
    pub(crate) fn member_after(&self, after: &Self, name: &str) -> Option<Object> {
        let later = self.lineage().skip_while(|class| !std::ptr::eq(*class, after)).skip(1);
        later.into_iter().find_map(|class| find(&class.members, name))
    }

    pub(crate) fn own_member(&self, name: &str) -> Option<Object> {
        find(&self.members, name)
    }

    pub(crate) fn set_member(&self, name: &str, value: Object) {
        assign(&self.members, name, value);
    }

    /// Whether it is `other`, or has that among its ancestors.
    pub fn derives_from(&self, other: &Self) -> bool {
        self.lineage().any(|class| std::ptr::eq(class, other))
    }

    pub(crate) fn fields(&self) -> Option<&Rc<Fields>> {
        self.lineage().find_map(|class| class.own_fields.get())
    }

    /// The names of its fields, if it is a named tuple or a dataclass.
    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        self.fields().into_iter().flat_map(|fields| &fields.all).map(|field| &*field.name)
    }

    /// The first item of its instances as positions, if they can be that.
    pub fn tag(&self) -> Option<Value> {
        self.tag.borrow().clone()
    }

    /// Whether it is a named tuple.
    pub fn is_tuple(&self) -> bool {
        self.fields().is_some_and(|fields| fields.is_tuple)
    }

    /// Whether its instances never change.
    pub fn is_frozen(&self) -> bool {
        self.fields().is_some_and(|fields| fields.is_frozen)
    }

    /// Whether an instance is its fields and no more: it is frozen, a call only fills those, all are compared,
    /// and it defines no operator but those of a vector.
    pub fn is_plain_record(&self) -> bool {
        self.fields().is_some_and(|fields| fields.is_frozen && fields.is_compared)
            && self.only_fills_fields()
            && self.defines_only(&["__add__", "__sub__", "__mul__"])
    }

    /// Whether an instance is its attributes and no more: they can change, and a call only fills its fields or runs
    /// its `__init__`.
    pub fn is_plain_holder(&self) -> bool {
        let is_special =
            self.lineage().any(|class| class.exception.is_some() || class.enumerated.get().is_some());
        let is_made_plainly = self.only_fills_fields() || !self.initialises_fields();
        !is_special && !self.is_frozen() && is_made_plainly && self.defines_only(&["__eq__", "__lt__"])
    }

    fn only_fills_fields(&self) -> bool {
        let is_plain = |field: &Field| field.is_parameter && field.is_compared && field.factory.is_none();
        self.initialises_fields() && self.fields().is_some_and(|fields| fields.all.iter().all(is_plain))
    }

    /// Its members, if it is an enum of plain members, numbers or strings, and defines no operator.
    pub fn plain_members(&self) -> Option<&[Object]> {
        let members = self.enumerated.get().filter(|_| self.defines_only(&[]))?;
        members
            .iter()
            .all(|member| matches!(member.base(), None | Some(Object::Int(_) | Object::Str(_))))
            .then_some(members)
    }

    /// Whether it defines no operator but these.
    fn defines_only(&self, operators: &[&str]) -> bool {
        let harmless = ["__init__", "__repr__", "__str__", "__hash__", "__slots__"];
        let is_harmless =
            |name: &str| !name.starts_with("__") || harmless.contains(&name) || operators.contains(&name);
        self.lineage().all(|class| class.members.borrow().iter().all(|(name, _)| is_harmless(name)))
    }

    /// The default of the field at `index`.
    pub fn default_of(&self, index: usize) -> Option<&Object> {
        self.fields()?.all.get(index)?.default.as_ref()
    }

    /// Whether a call fills its fields, with no `__init__` of the program.
    pub fn initialises_fields(&self) -> bool {
        let decides =
            |class: &&Self| class.own_fields.get().is_some() || class.own_member("__init__").is_some();
        self.lineage().find(decides).is_some_and(|class| class.own_member("__init__").is_none())
    }

    pub(crate) fn is_ordered(&self) -> bool {
        self.fields().is_some_and(|fields| fields.is_ordered)
    }

    /// The class that says when instances are equal, unless each equals itself alone.
    fn comparer(&self) -> Option<&Self> {
        self.lineage().find(|class| {
            class.equality.is_some() || class.own_fields.get().is_some_and(|fields| fields.is_compared)
        })
    }

    /// Whether an instance of this class can equal one of `other`.
    pub(crate) fn compares_with(&self, other: &Self) -> bool {
        match (self.comparer(), other.comparer()) {
            (Some(ours), Some(theirs)) if ours.equality.is_some() => std::ptr::eq(ours, theirs),
            _ => std::ptr::eq(self, other),
        }
    }

    pub(crate) fn is_hashable(&self) -> bool {
        let Some(comparer) = self.comparer() else { return true };
        let mut nearer = self.lineage().filter(|class| class.derives_from(comparer));
        nearer.any(|class| {
            class.own_member("__hash__").is_some()
                || class.own_fields.get().is_some_and(|fields| fields.is_hashed)
        })
    }
}

/// An instance of a class of the program.
#[derive(Debug)]
pub struct Instance {
    /// Its class.
    pub class: Rc<Class>,
    /// The built-in value that it also is, such as a named tuple's tuple. It is unbound if there is none.
    pub(crate) base: Object,
    pub(crate) attributes: Namespace,
}

impl Instance {
    pub(crate) fn object(class: &Rc<Class>, base: Object, attributes: Vec<(Rc<str>, Object)>) -> Object {
        Object::Instance(Rc::new(Self { class: class.clone(), base, attributes: Shared::new(attributes) }))
    }

    /// The named tuple or the dataclass with these fields. Nothing of the program runs.
    pub fn record(class: &Rc<Class>, values: Vec<Object>) -> Object {
        match class.fields() {
            Some(fields) if !fields.is_tuple => {
                let names = fields.all.iter().map(|field| field.name.clone());
                Self::object(class, Object::Unbound, names.zip(values).collect())
            }
            _ => Self::object(class, Object::tuple(values), Vec::new()),
        }
    }

    /// Its own attribute `name`.
    pub fn attribute(&self, name: &str) -> Option<Object> {
        let field = || {
            let place = self.class.field_names().position(|field| field == name)?;
            self.base.with_items(|items| items.get(place).cloned())?
        };
        find(&self.attributes, name).or_else(field)
    }

    /// Its own attributes, with their names.
    pub fn attributes(&self) -> Vec<(Rc<str>, Object)> {
        self.attributes.borrow().clone()
    }

    pub(crate) fn set_attribute(&self, name: &str, value: Object) {
        assign(&self.attributes, name, value);
    }

    /// The values of its class's fields, if they are all that it holds.
    pub fn fields(&self) -> Option<Vec<Object>> {
        if self.class.enumerated.get().is_some() {
            return Some(Vec::new());
        }
        let is_field_or_cache = |name: &str| {
            self.class.field_names().any(|field| field == name)
                || self.class.member(name).is_some_and(|member| member.type_name() == "property")
        };
        if !self.attributes.borrow().iter().all(|(name, _)| is_field_or_cache(name)) {
            return None;
        }
        self.class.field_names().map(|name| self.attribute(name)).collect()
    }

    /// Its first item as a position, if it can be one.
    pub(crate) fn tag(&self) -> Option<Value> {
        match self.class.enumerated.get() {
            Some(_) => find(&self.attributes, ".tag")?.freeze().ok(),
            None => self.class.tag(),
        }
    }

    /// What decides whether it equals another instance, unless that is its identity.
    pub(crate) fn compared(&self) -> Result<Option<Vec<Object>>> {
        let Some(comparer) = self.class.comparer() else { return Ok(None) };
        let values: Option<Vec<Object>> = match (&comparer.equality, comparer.own_fields.get()) {
            (Some(Equality::Attributes(names)), _) => names.iter().map(|name| self.attribute(name)).collect(),
            (None, Some(fields)) => fields
                .all
                .iter()
                .filter(|field| field.is_compared)
                .map(|field| self.attribute(&field.name))
                .collect(),
            _ => None,
        };
        values.map(Some).ok_or_else(|| {
            let what = format!("in a container, an `__eq__` such as that of '{}' is", self.class.name);
            Error::unsupported(&what, "have it only compare attributes, as in `self.cells == other.cells`")
        })
    }
}
