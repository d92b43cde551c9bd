//! Between objects and the immutable values that positions are made of.

use std::sync::Arc;

use grundy_core::Value;

use super::Object;
use crate::{Error, Result};

/// The most items in one position, counting those of nested tuples and sets.
const MAX_ITEMS: usize = 1 << 24;

/// The levels of a position at which its containers are mutable, a bit for each from the outermost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mutability {
    /// Where tuples become lists.
    pub lists: u8,
    /// Where frozensets become sets.
    pub sets: u8,
}

impl Mutability {
    /// Tuples and frozensets throughout.
    pub const NONE: Self = Self { lists: 0, sets: 0 };

    /// Whether anything is mutable.
    pub fn is_any(self) -> bool {
        self != Self::NONE
    }

    /// The number of levels down to the last that is mutable.
    pub fn depth(self) -> u8 {
        (u8::BITS - (self.lists | self.sets).leading_zeros()) as u8
    }

    /// Whether the outermost container is a list, if it is a sequence.
    pub fn has_list(self) -> bool {
        self.lists & 1 != 0
    }

    /// Whether it is a set, if it is no sequence.
    pub fn has_set(self) -> bool {
        self.sets & 1 != 0
    }

    /// That of its items.
    #[must_use]
    pub fn within(self) -> Self {
        Self { lists: self.lists >> 1, sets: self.sets >> 1 }
    }
}

impl From<&Value> for Object {
    fn from(value: &Value) -> Self {
        match value {
            Value::None => Self::None,
            Value::Bool(truth) => (*truth).into(),
            Value::Int(n) => Self::Int(*n),
            Value::Big(n) => (**n).clone().into(),
            Value::Str(text) => Self::str(text),
            Value::Tuple(items) => Self::tuple(items.iter().map(Self::from)),
            Value::Set(items) => Self::frozenset(items.iter().map(Self::from)).expect("values are hashable"),
        }
    }
}

impl Object {
    /// The value that this stands for now: lists become tuples, and sets frozensets.
    pub fn freeze(&self) -> Result<Value> {
        self.freeze_within(Value::MAX_DEPTH, &mut { MAX_ITEMS })
    }

    fn freeze_within(&self, depth: usize, room: &mut usize) -> Result<Value> {
        Ok(match self {
            Self::None => Value::None,
            Self::Bool(truth) => Value::Bool(truth.get()),
            Self::Int(n) => Value::Int(*n),
            Self::Big(n) => (**n).clone().into(),
            Self::Str(text) => {
                take_room(room, text.len() / 16)?;
                Value::Str(Arc::from(&***text))
            }
            Self::Tuple(items) => Value::Tuple(freeze_all(items, depth, room)?),
            Self::List(items) => Value::Tuple(freeze_all(&items.borrow(), depth, room)?),
            Self::Set(set) | Self::FrozenSet(set) => {
                let members: Vec<Self> = set.borrow().keys().cloned().collect();
                Value::set(freeze_all(&members, depth, room)?.iter().cloned())
            }
            Self::Instance(instance) if let Some(tag) = instance.tag() => {
                let fields = freeze_all(&instance.fields().ok_or_else(|| self.unfit())?, depth, room)?;
                Value::tuple([tag].into_iter().chain(fields.iter().cloned()))
            }
            _ => return Err(self.unfit()),
        })
    }

    fn unfit(&self) -> Error {
        let hint = match self {
            Self::Float(_) => "`/` gives a float; `//` divides integers",
            Self::Instance(_) => {
                "make its class a named tuple or a dataclass, at the top level of the file; or give a tuple of its fields"
            }
            _ if self.as_fraction().is_some() => "give its numerator and its denominator",
            Self::Dict(_) => "use `tuple(sorted(d.items()))`",
            Self::Range(_) | Self::Iterator(_) | Self::Deque(_) | Self::Other(_) => {
                "use `tuple(...)` for one position, or `yield from` for many moves"
            }
            Self::Sum(_) | Self::Gain(_) | Self::Again(_) | Self::Named(_) | Self::Outcome(_) => {
                "it must be the whole of a move, not an item in one"
            }
            _ => "positions are made of integers, bools, strings, None, tuples and frozensets",
        };
        Error::new(format!("a position cannot hold a value of type '{}'", self.type_name())).hint(hint)
    }
}

fn take_room(room: &mut usize, items: usize) -> Result<()> {
    *room = room
        .checked_sub(items)
        .ok_or_else(|| Error::new(format!("a position may hold at most {MAX_ITEMS} items")))?;
    Ok(())
}

fn freeze_all(items: &[Object], depth: usize, room: &mut usize) -> Result<Arc<[Value]>> {
    if depth == 0 {
        return Err(Error::new(format!("a position may be nested at most {} deep", Value::MAX_DEPTH)));
    }
    take_room(room, items.len())?;
    // An iterator of known length fills the `Arc` in place, where collecting results would copy.
    let mut failure = None;
    let frozen = items.iter().map(|item| match item {
        Object::Int(n) => Value::Int(*n),
        _ if failure.is_some() => Value::None,
        _ => item.freeze_within(depth - 1, room).unwrap_or_else(|error| {
            failure = Some(error);
            Value::None
        }),
    });
    let frozen = frozen.collect();
    failure.map_or(Ok(frozen), Err)
}
