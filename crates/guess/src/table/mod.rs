//! The solved inputs that a formula is fitted to and tested on.

mod domain;
mod explore;
mod listing;
mod probe;

use grundy_core::{Outcome, Value};

pub use self::explore::Load;

/// An input, and what the search says of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The input.
    pub input: Value,
    /// The result for the first player.
    pub outcome: Outcome,
    /// The score in a scoring game, else the Grundy value if there is one.
    pub value: Option<i64>,
    /// Whether the input was made up in the likeness of the listed ones, and so may not be valid.
    pub probe: bool,
}

/// A game's results on many inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// The names of an input's parameters.
    pub parameters: Vec<String>,
    /// Whether the values are scores.
    pub scoring: bool,
    /// Small inputs come first: formulas are fitted on the front of this, and tested on the rest.
    pub entries: Vec<Entry>,
}

/// A measure that grows with every number and every length in `value`.
fn size(value: &Value) -> u64 {
    match value {
        Value::Int(n) => n.unsigned_abs(),
        Value::Big(_) => u64::MAX,
        Value::Str(text) => text.len() as u64,
        _ => value
            .items()
            .unwrap_or_default()
            .iter()
            .fold(1, |total, item| total.saturating_add(size(item)).saturating_add(1)),
    }
}
