//! The values that formulas compute with, and their types.

use std::sync::Arc;

use grundy_core::Value;

/// A value. Truths are 0 and 1, outcomes are their signs, and letters are their code points.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Data {
    Int(i64),
    List(Arc<[i64]>),
    Nest(Arc<[Data]>),
}

impl Data {
    pub fn int(&self) -> Option<i64> {
        if let Self::Int(n) = self { Some(*n) } else { None }
    }

    pub fn list(&self) -> Option<&[i64]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    pub fn nest(&self) -> Option<&[Self]> {
        if let Self::Nest(items) = self { Some(items) } else { None }
    }

    /// The items of a list or a nest; a number has none.
    pub fn items(&self) -> impl Iterator<Item = Self> {
        let numbers = self.list().unwrap_or_default().iter().map(|&n| Self::Int(n));
        numbers.chain(self.nest().unwrap_or_default().iter().cloned())
    }

    /// How many items it has.
    pub fn len(&self) -> usize {
        match self {
            Self::Int(_) => 0,
            Self::List(items) => items.len(),
            Self::Nest(items) => items.len(),
        }
    }

    /// A measure that grows with every number and every length.
    pub fn size(&self) -> u64 {
        match self {
            Self::Int(n) => n.unsigned_abs(),
            _ => self.items().fold(0, |size, item| size.saturating_add(item.size()).saturating_add(1)),
        }
    }
}

impl FromIterator<i64> for Data {
    fn from_iter<I: IntoIterator<Item = i64>>(items: I) -> Self {
        Self::List(items.into_iter().collect())
    }
}

impl FromIterator<Self> for Data {
    fn from_iter<I: IntoIterator<Item = Self>>(items: I) -> Self {
        Self::Nest(items.into_iter().collect())
    }
}

/// What a parameter holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Int,
    /// A tuple or a set of integers.
    List,
    Text,
    /// Tuples that all have this many integers, such as pairs.
    Records(usize),
    /// Tuples of integers, of any length.
    Grid,
    /// A tuple of strings.
    Lines,
    /// A tuple of trees.
    Tree,
}

impl Type {
    /// The widest tuple whose fields get names of their own.
    pub const MAX_FIELDS: usize = 4;

    /// The narrowest type of all the `values`.
    pub fn of<'a>(values: impl Iterator<Item = &'a Value> + Clone) -> Option<Self> {
        let records = (2..=Self::MAX_FIELDS).map(Self::Records);
        let mut types = [Self::Int, Self::List, Self::Text].into_iter().chain(records).chain([
            Self::Grid,
            Self::Lines,
            Self::Tree,
        ]);
        types.find(|kind| values.clone().all(|value| kind.read(value).is_some()))
    }

    /// The type of an item, for the types that nest.
    pub fn item(self) -> Self {
        match self {
            Self::Int | Self::List | Self::Text => Self::Int,
            Self::Records(_) | Self::Grid => Self::List,
            Self::Lines => Self::Text,
            Self::Tree => Self::Tree,
        }
    }

    /// The `value` as data, if it has this type.
    pub fn read(self, value: &Value) -> Option<Data> {
        let number = |value: &Value| match value {
            Value::Bool(truth) => Some(i64::from(*truth)),
            _ => value.as_int(),
        };
        match (self, value) {
            (Self::Int, _) => number(value).map(Data::Int),
            (Self::List, _) => value.items()?.iter().map(number).collect(),
            (Self::Text, Value::Str(text)) => Some(text.chars().map(|letter| letter as i64).collect()),
            (Self::Text, _) => None,
            (Self::Records(width), _)
                if value.items()?.iter().any(|record| record.items().is_none_or(|r| r.len() != width)) =>
            {
                None
            }
            _ => value.items()?.iter().map(|item| self.item().read(item)).collect(),
        }
    }

    /// The inverse of [`read`](Self::read), with tuples for sets and integers for truths.
    pub fn write(self, data: &Data) -> Value {
        match data {
            Data::Int(n) => Value::Int(*n),
            Data::List(codes) if self == Self::Text => {
                Value::Str(codes.iter().map(|&code| letter(code)).collect::<String>().into())
            }
            _ => Value::tuple(data.items().map(|item| self.item().write(&item))),
        }
    }
}

/// The letter that `code` stands for.
pub fn letter(code: i64) -> char {
    u32::try_from(code).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}
