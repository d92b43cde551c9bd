//! The values of a running program.

mod callables;
mod classes;
mod compare;
mod containers;
mod fraction;
mod hash;
mod list;
mod order;
mod packed;
mod table;
mod value;
mod watch;
mod word;

use std::rc::Rc;

pub use callables::{Bound, Cached, Closure};
pub use classes::{Class, Instance};
pub(crate) use classes::{Equality, Field, Fields};
pub(crate) use compare::{address, equal, holds, identical, same, satisfies};
pub use containers::{Deque, Dict, DictKind, Range, Set, Shared, Str, Tuple};
pub(crate) use fraction::Fraction;
use grundy_core::Outcome;
pub(crate) use hash::hash;
pub use list::List;
use num_bigint::BigInt;
pub(crate) use order::Member;
pub use packed::{Numbers, Packed, Row, Rows};
pub use table::Table;
pub use value::Mutability;
pub(crate) use watch::{Watch, count_state_change};
pub use watch::{state_changes, watched_mutations};
pub use word::Word;

use crate::library::Twister;
use crate::{Builtin, Error, Iter, Module, Result, deep};

/// A Python value: 16 bytes, and cheap to clone.
#[derive(Clone, Debug, Default)]
pub enum Object {
    /// `None`.
    #[default]
    None,
    /// What a variable holds before it is assigned. No operation gives it as a result.
    Unbound,
    /// `True` or `False`.
    Bool(Word<bool>),
    /// An integer that fits 64 bits.
    Int(i64),
    /// A `float`.
    Float(Word<f64>),
    /// `WIN`, `LOSE` or `DRAW`.
    Outcome(Word<Outcome>),
    /// A function, type or unbound method of the library.
    Builtin(&'static Builtin),
    /// A module of the library.
    Module(&'static Module),
    /// An integer that does not fit [`Object::Int`]; build it with `Object::from`.
    Big(Rc<BigInt>),
    /// A `str`.
    Str(Rc<Str>),
    /// A `tuple`.
    Tuple(Rc<Tuple>),
    /// A `list`.
    List(Rc<List>),
    /// A `set`.
    Set(Rc<Set>),
    /// A `frozenset`, which is never mutated.
    FrozenSet(Rc<Set>),
    /// A `dict`, `Counter` or `defaultdict`.
    Dict(Rc<Dict>),
    /// A `deque`.
    Deque(Rc<Deque>),
    /// A `range` whose numbers fit 64 bits.
    Range(Rc<Range>),
    /// A function of the program.
    Function(Rc<Closure>),
    /// A function under `cache` or `lru_cache`.
    Cached(Rc<Cached>),
    /// A bound method or a `partial`.
    Bound(Rc<Bound>),
    /// A generator or any other iterator.
    Iterator(Rc<Iter>),
    /// `Sum(*parts)`.
    Sum(Rc<Tuple>),
    /// `Gain(points, move)`: two items.
    Gain(Rc<Tuple>),
    /// `Again(position)`: one item.
    Again(Rc<Tuple>),
    /// `Named(label, move)`: two items.
    Named(Rc<Tuple>),
    /// A class of the program.
    Class(Rc<Class>),
    /// An instance of one.
    Instance(Rc<Instance>),
    /// One of the rarer types.
    Other(Rc<Other>),
}

/// The types that only the interpreter needs to tell apart.
#[derive(Debug)]
pub enum Other {
    /// `dict.keys()`.
    Keys(Rc<Dict>),
    /// `dict.values()`.
    Values(Rc<Dict>),
    /// `dict.items()`.
    Items(Rc<Dict>),
    /// The start, length and step of a `range` with a number beyond 64 bits.
    WideRange([BigInt; 3]),
    /// An exception of a built-in type.
    Exception {
        /// The name of the type.
        kind: &'static str,
        /// Its `args`.
        arguments: Tuple,
        /// The error as it was caught, to raise again with its place.
        origin: Option<Error>,
    },
    /// What is called in the place of code that rule files cannot run.
    Refusal(Error),
    /// The name of an attribute, as the index of an assignment.
    Attribute(Rc<str>),
    /// A `Fraction`.
    Fraction(Fraction),
    /// A `random.Random`.
    Random(Box<std::cell::RefCell<Twister>>),
    /// `staticmethod(function)`.
    StaticMethod(Object),
    /// `classmethod(function)`.
    ClassMethod(Object),
    /// A `property`.
    Property {
        /// What reads it.
        getter: Object,
        /// What assigns it.
        setter: Option<Object>,
        /// Whether it is a `cached_property`.
        is_cached: bool,
    },
    /// `super(after, receiver)`.
    Super {
        /// Members are sought in the classes that follow this one.
        after: Rc<Class>,
        /// The instance or the class.
        receiver: Object,
    },
    /// `dataclasses.field(...)`.
    Field(Field),
    /// The function and the value in a key made by `cmp_to_key`.
    SortKey(Tuple),
    /// `object()`, or a type hint such as `tuple[int, ...]`, of which nothing is kept.
    Hint,
}

impl Object {
    /// The tuple of `items`.
    #[inline]
    pub fn tuple(items: impl IntoIterator<Item = Self>) -> Self {
        Self::Tuple(Tuple::shared(items))
    }

    /// The list of `items`.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(Rc::new(List::new(items.into_iter().collect())))
    }

    /// The string `text`.
    pub fn str(text: impl AsRef<str>) -> Self {
        Self::Str(Str::shared(text.as_ref()))
    }

    /// The set of `items`, which must be hashable.
    pub fn set(items: impl IntoIterator<Item = Self>) -> Result<Self> {
        Ok(Self::Set(Rc::new(Shared::new(Table::of_keys(items)?))))
    }

    /// The frozenset of `items`, which must be hashable.
    pub fn frozenset(items: impl IntoIterator<Item = Self>) -> Result<Self> {
        Ok(Self::FrozenSet(Rc::new(Shared::new(Table::of_keys(items)?))))
    }

    pub(crate) fn dict(kind: DictKind, entries: Table<Self>) -> Self {
        Self::Dict(Rc::new(Dict::new(kind, entries)))
    }

    /// The number, if this is a bool or an integer that fits 64 bits.
    #[inline]
    pub fn as_int(&self) -> Option<i64> {
        match *self {
            Self::Int(n) => Some(n),
            Self::Bool(truth) => Some(truth.get().into()),
            Self::Instance(ref member) if let Self::Int(n) = member.base => Some(n),
            _ => None,
        }
    }

    /// The number, if this is a bool or any integer.
    pub(crate) fn as_big(&self) -> Option<BigInt> {
        if let Self::Big(n) = self { Some((**n).clone()) } else { self.as_int().map(BigInt::from) }
    }

    pub(crate) fn as_set(&self) -> Option<&Set> {
        if let Self::Set(set) | Self::FrozenSet(set) = self { Some(set) } else { None }
    }

    pub(crate) fn is_callable(&self) -> bool {
        match self {
            Self::Instance(instance) => instance.class.member("__call__").is_some(),
            _ => matches!(
                self,
                Self::Builtin(_) | Self::Function(_) | Self::Cached(_) | Self::Bound(_) | Self::Class(_)
            ),
        }
    }

    /// The class that this is, or is an instance of.
    pub(crate) fn class(&self) -> Option<&Rc<Class>> {
        match self {
            Self::Class(class) => Some(class),
            Self::Instance(instance) => Some(&instance.class),
            _ => None,
        }
    }

    /// The tuple that a named tuple is, or the number that the member of an `IntEnum` is.
    pub fn base(&self) -> Option<&Self> {
        let Self::Instance(instance) = self else { return None };
        Some(&instance.base).filter(|base| !matches!(base, Self::Unbound))
    }

    pub(crate) fn as_fraction(&self) -> Option<&Fraction> {
        if let Some(Other::Fraction(fraction)) = self.as_other() { Some(fraction) } else { None }
    }

    pub(crate) fn as_other(&self) -> Option<&Other> {
        if let Self::Other(other) = self { Some(other) } else { None }
    }

    /// Looks at the items of a tuple or a list. `look` must not run the program, which could mutate them.
    #[inline]
    pub(crate) fn with_items<T>(&self, look: impl FnOnce(&[Self]) -> T) -> Option<T> {
        let borrowed;
        Some(look(match self {
            Self::Tuple(items) => items,
            Self::List(items) => {
                borrowed = items.borrow();
                &borrowed
            }
            _ => return None,
        }))
    }

    /// The item at `index` of a tuple or a list, if there is one.
    #[inline]
    pub(crate) fn item_at(&self, index: usize) -> Option<Self> {
        match self {
            Self::Tuple(items) => items.get(index).map(Self::copy),
            Self::List(list) => list.get(index),
            _ => None,
        }
    }

    /// The items of a list, if they are packed.
    pub fn packed(&self) -> Option<Rc<Packed>> {
        if let Self::List(list) = self { list.packed() } else { None }
    }

    /// The items of a tuple that nothing else holds, so that nothing can see them change.
    #[inline]
    pub fn unshared_items(&mut self) -> Option<&mut [Self]> {
        if let Self::Tuple(tuple) = self { Rc::get_mut(tuple).map(Tuple::items_mut) } else { None }
    }

    /// `len(self)`, for the containers that hold their items.
    #[inline]
    pub fn size(&self) -> Option<usize> {
        Some(match self {
            Self::Tuple(items) => items.len(),
            Self::List(list) => list.length(),
            Self::Str(text) => text.length(),
            Self::Set(set) | Self::FrozenSet(set) => set.borrow().len(),
            Self::Dict(dict) => dict.borrow().len(),
            Self::Deque(deque) => deque.borrow().len(),
            Self::Other(other) => match &**other {
                Other::Keys(dict) | Other::Values(dict) | Other::Items(dict) => dict.borrow().len(),
                _ => return None,
            },
            _ => return None,
        })
    }

    /// `bool(self)`, but for the methods of an instance, which [`Vm::truth`](crate::Vm::truth) calls.
    #[inline]
    pub fn truth(&self) -> bool {
        if let Some(n) = self.as_int() { n != 0 } else { self.truth_of_any() }
    }

    fn truth_of_any(&self) -> bool {
        match (self, self.as_other()) {
            (Self::None, _) => false,
            (Self::Float(x), _) => x.get() != 0.0,
            (Self::Range(range), _) => range.length() > 0,
            (_, Some(Other::WideRange([_, length, _]))) => length.bits() > 0,
            (_, Some(Other::Fraction(fraction))) => fraction.numerator.bits() > 0,
            _ if let Some(base) = self.base() => base.truth(),
            _ => self.size() != Some(0),
        }
    }

    /// `type(self).__name__`.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::None | Self::Unbound => "NoneType",
            Self::Bool(_) => "bool",
            Self::Int(_) | Self::Big(_) => "int",
            Self::Float(_) => "float",
            Self::Outcome(_) => "Outcome",
            Self::Builtin(_) | Self::Bound(_) => "builtin_function_or_method",
            Self::Module(_) => "module",
            Self::Str(_) => "str",
            Self::Tuple(_) => "tuple",
            Self::List(_) => "list",
            Self::Set(_) => "set",
            Self::FrozenSet(_) => "frozenset",
            Self::Dict(dict) => match dict.kind {
                DictKind::Plain => "dict",
                DictKind::Counter => "Counter",
                DictKind::Default(_) => "defaultdict",
            },
            Self::Deque(_) => "deque",
            Self::Range(_) => "range",
            Self::Function(_) => "function",
            Self::Cached(_) => "_lru_cache_wrapper",
            Self::Iterator(iterator) => iterator.name,
            Self::Sum(_) => "Sum",
            Self::Gain(_) => "Gain",
            Self::Again(_) => "Again",
            Self::Named(_) => "Named",
            Self::Class(_) => "type",
            Self::Instance(instance) => instance.class.name,
            Self::Other(other) => match **other {
                Other::Keys(_) => "dict_keys",
                Other::Values(_) => "dict_values",
                Other::Items(_) => "dict_items",
                Other::WideRange(_) => "range",
                Other::Exception { kind, .. } => kind,
                Other::Refusal(_) | Other::Attribute(_) => "object",
                Other::Fraction(_) => "Fraction",
                Other::Random(_) => "Random",
                Other::StaticMethod(_) => "staticmethod",
                Other::ClassMethod(_) => "classmethod",
                Other::Property { .. } => "property",
                Other::Super { .. } => "super",
                Other::Field(_) => "Field",
                Other::SortKey(_) => "KeyWrapper",
                Other::Hint => "object",
            },
        }
    }

    /// Whether it owns no memory, so that it need not be dropped.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        use Object::*;
        matches!(self, None | Unbound | Bool(_) | Int(_) | Float(_) | Outcome(_) | Builtin(_) | Module(_))
    }

    /// `clone`, without a call for the commonest cases.
    #[inline(always)]
    pub(crate) fn copy(&self) -> Self {
        match self {
            Self::Int(n) => Self::Int(*n),
            Self::Tuple(items) => Self::Tuple(items.clone()),
            _ => self.clone(),
        }
    }

    /// `*self = value`, without a call for the commonest cases.
    #[inline(always)]
    pub(crate) fn assign(&mut self, value: Self) {
        if self.is_plain() {
            std::mem::forget(std::mem::replace(self, value));
        } else {
            *self = value;
        }
    }
}

/// Drops what `place` holds, however long the chain of objects behind it.
pub(crate) fn release<T: Default>(place: &mut T) {
    deep(|| *place = T::default());
}

impl From<i64> for Object {
    fn from(n: i64) -> Self {
        Self::Int(n)
    }
}

impl From<usize> for Object {
    fn from(n: usize) -> Self {
        (n as u64).into()
    }
}

impl From<u64> for Object {
    fn from(n: u64) -> Self {
        i64::try_from(n).map_or_else(|_| BigInt::from(n).into(), Self::Int)
    }
}

impl From<BigInt> for Object {
    fn from(n: BigInt) -> Self {
        i64::try_from(n).map_or_else(|wide| Self::Big(Rc::new(wide.into_original())), Self::Int)
    }
}

impl From<char> for Object {
    fn from(character: char) -> Self {
        Self::str(character.encode_utf8(&mut [0; 4]))
    }
}

impl From<()> for Object {
    fn from((): ()) -> Self {
        Self::None
    }
}

impl From<Range> for Object {
    fn from(range: Range) -> Self {
        Self::Range(Rc::new(range))
    }
}

impl From<Other> for Object {
    fn from(other: Other) -> Self {
        Self::Other(Rc::new(other))
    }
}

const _: () = assert!(size_of::<Result<Option<Object>>>() == 16);
