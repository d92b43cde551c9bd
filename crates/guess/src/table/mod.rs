//! The solved inputs that a formula is fitted to and tested on.

mod boundary;
mod domain;
mod explore;
mod features;
mod listing;
mod oracle;
mod probe;
mod shortfall;
mod trees;

use grundy_core::{Outcome, Value};

pub use self::boundary::Constant;
pub use self::listing::take_inputs;
pub use self::oracle::Load;
pub(crate) use self::shortfall::Shortfall;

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

/// Merges families of `probes` into the `known` entries, so that every prefix has the same share of each,
/// and drops repeats.
fn interleave(known: Vec<Entry>, mut probes: Vec<Vec<Entry>>) -> Vec<Entry> {
    probes.iter_mut().flatten().for_each(|entry| entry.probe = true);
    let (mut ranked, mut seen) = (Vec::new(), foldhash::HashSet::default());
    for mut family in [known].into_iter().chain(probes) {
        family.retain(|entry| seen.insert(entry.input.clone()));
        let count = family.len() as f64;
        ranked.extend(family.into_iter().enumerate().map(|(i, entry)| (i as f64 / count, entry)));
    }
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.into_iter().map(|(_, entry)| entry).collect()
}

/// How many numbers and letters `value` holds.
fn weight(value: &Value) -> usize {
    match value {
        Value::Str(text) => text.len(),
        _ => value.items().map_or(1, |items| items.iter().map(weight).sum()),
    }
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

/// The most items or letters in an argument of `input`.
fn length(input: &Value, arity: usize) -> i64 {
    let of = |argument: &Value| match argument {
        Value::Str(text) => text.chars().count(),
        _ => argument.items().map_or(0, <[_]>::len),
    };
    input.arguments(arity).iter().map(of).max().unwrap_or(0) as i64
}
