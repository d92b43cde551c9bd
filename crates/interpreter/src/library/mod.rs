//! The built-in functions, the methods of the built-in types, and the modules that can be imported.
//!
//! Each file lists its functions in a static table. A method is a function named like `list.append`, whose
//! first argument is the receiver.

mod bisect;
mod builtins;
mod classes;
pub mod collections;
mod copy;
pub mod dicts;
pub mod enums;
mod equality;
mod exceptions;
mod format;
pub mod fractions;
mod functools;
mod grundy;
mod heapq;
mod integers;
mod itertools;
mod lists;
mod math;
mod modules;
mod operator;
mod random;
pub mod records;
mod repr;
pub mod sets;
mod shapes;
mod sorting;
mod strings;
mod system;
mod templates;

use std::fmt;
use std::ops::{Deref, RangeInclusive};

pub use builtins::{length, range, tuple};
pub use classes::{MAKE_CLASS, MATCHED_FIELD, PLAIN_INIT, SET_ANYWAY, WITH_SETTER, is_not_implemented};
pub use exceptions::{derives_from, is_exception_type};
pub use integers::parse_integer;
pub use modules::{Module, built_in, built_in_names, hint_for_name, is_mutating_function, left_out, module};
pub use operator::special_method;
pub use random::{Chance, Twister};
pub use strings::{join, text};
pub use system::no_input;

use crate::vm::numbers::index;
use crate::{Keyword, Object, Result, Vm};

/// No limit on the number of arguments.
const MANY: usize = usize::MAX;
/// In a list of keywords, any keyword at all.
const ANY_KEYWORD: &[&str] = &["*"];

/// The names of types, and the tables of their methods. An earlier table overrides a later one.
static METHODS: &[(&[&str], &[&[Builtin]])] = &[
    (&["list"], &[lists::METHODS, lists::SEARCHES]),
    (&["str"], &[strings::METHODS]),
    (&["set"], &[sets::MUTATORS, sets::METHODS]),
    (&["dict", "defaultdict"], &[dicts::METHODS]),
    (&["tuple", "range"], &[lists::SEARCHES]),
    (&["int", "bool"], &[integers::METHODS]),
    (&["frozenset"], &[sets::METHODS]),
    (&["deque"], &[collections::DEQUE_METHODS, lists::SEARCHES]),
    (&["Counter"], &[collections::COUNTER_METHODS, dicts::METHODS]),
    (&["float"], &[math::FLOAT_METHODS]),
    (&["Fraction"], &[fractions::METHODS]),
    (&["Random"], &[random::FUNCTIONS]),
    (&["_lru_cache_wrapper"], &[functools::CACHE_METHODS]),
];

/// A function, type or method of the library.
pub struct Builtin {
    name: &'static str,
    /// How many arguments it takes by position.
    arity: RangeInclusive<usize>,
    keywords: &'static [&'static str],
    is_type: bool,
    mutates: bool,
    run: Run,
}

type Run = fn(&mut Vm, Args) -> Result<Object>;

const fn def(name: &'static str, arity: RangeInclusive<usize>, run: Run) -> Builtin {
    Builtin { name, arity, keywords: &[], is_type: false, mutates: false, run }
}

/// A function that can change its first argument.
const fn mutator(name: &'static str, arity: RangeInclusive<usize>, run: Run) -> Builtin {
    Builtin { mutates: true, ..def(name, arity, run) }
}

/// Whether a method of this name can change its receiver, whatever the receiver's type.
pub fn is_mutating_method(name: &str) -> bool {
    METHODS
        .iter()
        .flat_map(|(_, tables)| tables.iter().copied().flatten())
        .any(|method| method.mutates && method.is_called(name))
}

const fn class(name: &'static str, arity: RangeInclusive<usize>, run: Run) -> Builtin {
    Builtin { is_type: true, ..def(name, arity, run) }
}

impl Builtin {
    const fn keywords(self, keywords: &'static [&'static str]) -> Self {
        Self { keywords, ..self }
    }

    /// Its full name, such as `len`, `math.gcd`, `grundy.Sum` or `list.append`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its name without the module or type.
    pub fn short_name(&self) -> &'static str {
        self.name.rsplit('.').next().unwrap_or(self.name)
    }

    fn is_called(&self, short_name: &str) -> bool {
        self.name.strip_suffix(short_name).is_some_and(|owner| owner.is_empty() || owner.ends_with('.'))
    }

    /// Whether it can change its first argument, which is the receiver of a method. No built-in changes any
    /// other argument, but any may advance an iterator, call a function, or fill in a `defaultdict`.
    pub fn mutates(&self) -> bool {
        self.mutates
    }

    pub(crate) fn is_type(&self) -> bool {
        self.is_type
    }

    /// Whether it takes a subscript, as in `list[int]`.
    pub(crate) fn is_generic(&self) -> bool {
        matches!(self.name, "tuple" | "list" | "set" | "frozenset" | "dict" | "type")
            || self.name.starts_with("collections.")
    }

    /// Whether it binds to an instance, as a function of the program would.
    pub(crate) fn is_method_of_records(&self) -> bool {
        self.name.starts_with("method.")
    }

    /// The method `name` of `receiver`, if that is of a built-in type, whatever a class may be called.
    pub(crate) fn method_of(receiver: &Object, name: &str) -> Option<&'static Self> {
        if receiver.class().is_some() { None } else { Self::method(receiver.type_name(), name) }
    }

    /// The methods of the type with this [name](Object::type_name).
    pub(crate) fn methods(type_name: &str) -> impl Iterator<Item = &'static Self> + use<> {
        let found = METHODS.iter().find(|(types, _)| types.contains(&type_name));
        found.into_iter().flat_map(|(_, tables)| tables.iter().copied().flatten())
    }

    /// The method `name` of the type with this [name](Object::type_name). It takes the receiver first.
    pub fn method(type_name: &str, name: &str) -> Option<&'static Self> {
        Self::methods(type_name).find(|method| method.is_called(name))
    }

    /// Its attribute `name`, such as `str.join` or `chain.from_iterable`.
    pub fn member(&self, name: &str) -> Option<&'static Self> {
        match (self.name, name) {
            ("dict", "fromkeys") => Some(&dicts::FROM_KEYS),
            ("str", "maketrans") => Some(&strings::MAKE_TRANSLATION),
            ("itertools.chain", "from_iterable") => Some(&itertools::FROM_ITERABLE),
            _ => Self::method(self.short_name(), name).filter(|_| self.is_type),
        }
    }

    /// Calls it.
    #[inline]
    pub fn call(&self, vm: &mut Vm, arguments: &[Object], keywords: &[Keyword]) -> Result<Object> {
        let arguments = Args { callee: self, positional: arguments, keywords };
        if !keywords.is_empty() || !self.arity.contains(&arguments.len()) {
            arguments.check()?;
        }
        (self.run)(vm, arguments)
    }
}

impl fmt::Debug for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// The arguments of a call. It dereferences to the positional ones, whose number suits the callee.
#[derive(Clone, Copy)]
struct Args<'a> {
    callee: &'a Builtin,
    positional: &'a [Object],
    keywords: &'a [Keyword],
}

impl Deref for Args<'_> {
    type Target = [Object];

    fn deref(&self) -> &[Object] {
        self.positional
    }
}

impl<'a> Args<'a> {
    fn check(&self) -> Result<()> {
        let Builtin { name, arity, keywords, .. } = self.callee;
        if !arity.contains(&self.len()) {
            let is_method =
                self.first().and_then(|first| Builtin::method(first.type_name(), self.callee.short_name()));
            let receiver = usize::from(is_method.is_some_and(|method| std::ptr::eq(method, self.callee)));
            let (bound, count) = match (*arity.start(), *arity.end()) {
                (least, most) if least == most => ("exactly", least),
                (least, _) if self.len() < least => ("at least", least),
                (_, most) => ("at most", most),
            };
            let (count, given) = (count - receiver, self.len() - receiver);
            fail!(
                TypeError,
                "{name}() takes {bound} {count} argument{} ({given} given)",
                if count == 1 { "" } else { "s" }
            );
        }
        match self
            .keywords
            .iter()
            .find(|(keyword, _)| *keywords != ANY_KEYWORD && !keywords.contains(&&**keyword))
        {
            Some((keyword, _)) => fail!(TypeError, "{name}() got an unexpected keyword argument '{keyword}'"),
            None => Ok(()),
        }
    }

    /// The argument given by this keyword.
    fn keyword(&self, name: &str) -> Option<&'a Object> {
        self.keywords.iter().find(|(keyword, _)| &**keyword == name).map(|(_, value)| value)
    }

    /// The argument given at this place or by this keyword.
    fn given(&self, place: usize, name: &str) -> Option<&'a Object> {
        self.positional.get(place).or_else(|| self.keyword(name))
    }

    /// Like [`given`](Self::given), where `None` is the same as leaving it out.
    fn optional(&self, place: usize, name: &str) -> Option<&'a Object> {
        self.given(place, name).filter(|value| !matches!(value, Object::None))
    }

    fn required(&self, place: usize, name: &str) -> Result<&'a Object> {
        self.given(place, name)
            .ok_or_else(|| error!(TypeError, "{}() is missing the argument '{name}'", self.callee.name))
    }

    fn int_or(&self, place: usize, name: &str, default: i64) -> Result<i64> {
        self.given(place, name).map_or(Ok(default), index)
    }

    /// The first argument, or an empty tuple.
    fn first_or_empty(&self) -> Object {
        self.first().cloned().unwrap_or_else(|| Object::tuple([]))
    }

    /// The error for a first argument that is not of the type `wanted`.
    fn not_a(&self, wanted: &str) -> crate::Error {
        error!(TypeError, "{}() needs a {wanted}, not '{}'", self.callee.name, self[0].type_name())
    }
}

/// The count that `object` must be, as the argument `name`.
fn natural(object: &Object, name: &str) -> Result<usize> {
    wide_natural(object, name).map(grundy_core::saturating_usize)
}

/// A [`natural`] that may be a place in a range.
fn wide_natural(object: &Object, name: &str) -> Result<u64> {
    u64::try_from(index(object)?).map_err(|_| error!(ValueError, "{name} must not be negative"))
}
