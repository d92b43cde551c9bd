//! What the inputs of a table fall short of, and what that does to a formula's status.

use grundy_core::Outcome;

use super::{Constant, Entry, Table, length};
use crate::search::classes;
use crate::{Guess, Status, Target};

/// Where some longer inputs are too hard, so many must still be solved, of which so many have another result
/// than the commonest.
const LEAST_LONGER: usize = 24;
const LEAST_UNCOMMON: usize = 4;

/// A way in which a table is no full test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// Time ran out before the least work that any test takes.
    Time,
    Constant(Constant),
    /// The longest listed input has this length, and some longer ones could not be solved.
    Length(i64),
    /// The constant is passed by numbers only, and the rules do not seem to use it as a length.
    ConstantAsLength(Constant),
}

impl Shortfall {
    /// Whether a formula must then count as untested.
    fn is_serious(self) -> bool {
        !matches!(self, Self::ConstantAsLength(_))
    }

    fn note(self) -> String {
        let named = |Constant { value, line, .. }| match value {
            i64::MAX => format!("a vast number on line {line}"),
            _ => format!("{value} on line {line}"),
        };
        match self {
            Self::Time => {
                "Time ran out before enough inputs were solved to test it. A longer run may confirm it."
                    .into()
            }
            Self::Constant(constant) => {
                format!(
                    "The rules use {}. The search could not get past it, so the formula may fail there.",
                    named(constant)
                )
            }
            Self::Length(length) => {
                format!("The search could not get past {length} items, so the formula may fail on more.")
            }
            Self::ConstantAsLength(constant) => {
                format!(
                    "The rules use {}. It was passed as a number, but no input was that long.",
                    named(constant)
                )
            }
        }
    }
}

impl Table {
    /// Lowers the status of `guess` as the `shortfalls` demand, and notes the worst of them.
    pub(crate) fn qualify(&self, guess: &mut Guess, shortfalls: &[Shortfall]) {
        let worst = |target: Target| {
            let applies = |shortfall: &Shortfall| match *shortfall {
                Shortfall::Length(items) => !self.has_enough_longer(items, target),
                _ => true,
            };
            shortfalls.iter().copied().filter(applies).min_by_key(|shortfall| !shortfall.is_serious())
        };
        guess.others.retain(|other| !worst(other.target()).is_some_and(Shortfall::is_serious));
        let Some(shortfall) = guess.formula.as_ref().and_then(|formula| worst(formula.target())) else {
            return;
        };
        guess.notes.insert(0, shortfall.note());
        if shortfall.is_serious() {
            guess.status = Status::Partial;
            guess.others.clear();
        }
    }

    /// Whether the entries with more than this many `items` are a test of a formula for `target`. Wins of many
    /// Grundy values are all alike to a formula for the winner.
    fn has_enough_longer(&self, items: i64, target: Target) -> bool {
        let result = |entry: &Entry| match (target, entry.value) {
            (Target::Grundy | Target::Score, Some(value)) => value,
            (Target::Winner, _) => (entry.outcome == Outcome::Win).into(),
            _ => entry.outcome as i64,
        };
        let longer = self.entries.iter().filter(|entry| length(&entry.input, self.parameters.len()) > items);
        let classes = classes(longer.map(result));
        let counts = classes.values().map(Vec::len);
        let all: usize = counts.clone().sum();
        all >= LEAST_LONGER && all - counts.max().unwrap_or(0) >= LEAST_UNCOMMON
    }
}

#[cfg(test)]
mod tests {
    use grundy_core::Value;

    use super::*;

    #[test]
    fn longer_wins_alone_do_not_test_a_formula_for_the_winner() {
        let entry = |n: i64| Entry {
            input: Value::tuple([1, 1, n]),
            outcome: Outcome::Win,
            value: Some(n),
            probe: true,
        };
        let entries = (1..=30).map(entry).collect();
        let table = Table { parameters: vec!["piles".into()], scoring: false, entries };
        assert!(table.has_enough_longer(2, Target::Grundy));
        assert!(!table.has_enough_longer(2, Target::Winner));
        assert!(!table.has_enough_longer(3, Target::Grundy));
    }
}
